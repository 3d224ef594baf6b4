"""Spreads the shards of a simulation over a Ray cluster, and prints the merged report.

    python tools/cluster/spread.py --shards 16 -- sim bang --games 100000 --bots shrewd

Every machine needs the program, and any files that the arguments name, at the same paths.
"""

import argparse
import logging
import os
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

# How often a shard is started again after the worker or machine that had it was lost.
RETRIES = 10


def play(command: list[str], folder: str) -> subprocess.CompletedProcess[bytes]:
    """Runs one shard. One that a signal ended is raised, for Ray to try again."""
    # A worker needs the caller's folder only if the arguments name a file in it.
    cwd = folder if os.path.isdir(folder) else None
    done = subprocess.run(command, cwd=cwd, capture_output=True, check=False)
    if done.returncode < 0:
        raise ChildProcessError(f"{command} was ended by signal {-done.returncode}")
    return done


def keep_on_loopback() -> socket.socket:
    """Keeps a cluster that is started here off the network, while the socket that it gives is open.

    Ray reads these settings when it is imported, and hands them on to its own processes.
    """
    # Despite its name, this has Ray listen on loopback on any system.
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    # Ray asks the clouds' metadata addresses even so. A proxy that refuses all calls ends that.
    dead_end = socket.socket()
    dead_end.bind(("127.0.0.1", 0))
    proxy = f"http://127.0.0.1:{dead_end.getsockname()[1]}"
    os.environ.update(http_proxy=proxy, https_proxy=proxy, no_proxy="127.0.0.1,localhost")
    return dead_end


def main() -> int:
    """Gives the exit status of the first shard that fails, or else that of the merge."""
    parser = argparse.ArgumentParser(description="Spread a simulation over a Ray cluster.")
    parser.add_argument(
        "--address",
        default=os.environ.get("RAY_ADDRESS") or "local",
        help="the cluster, or `local` to start one here [default: $RAY_ADDRESS, or else local]",
    )
    parser.add_argument("--shards", type=int, default=16, help="how many parts [default: 16]")
    parser.add_argument("--program", default="turnback", help="the program [default: turnback]")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--csv", help="also write the report to this file, as CSV")
    parser.add_argument("--html", help="also write the report to this file, as a page")
    parser.add_argument("--out", help="save a card game's example games and lists in this folder")
    parser.add_argument("study", nargs="+", help="after --: any command that takes --shard")
    args = parser.parse_args()
    if args.shards < 1:
        parser.error("--shards must be at least 1")

    if args.address != "local":
        return spread(args)
    with keep_on_loopback():
        return spread(args)


def spread(args: argparse.Namespace) -> int:
    """Plays the shards on the cluster, and merges them here."""
    import ray  # Only now, as it reads its settings on import.

    # Ray prints its warnings on standard output, which is for the report alone.
    report = os.dup(1)
    os.dup2(2, 1)
    ray.init(
        address=args.address,
        include_dashboard=False,
        logging_level=logging.ERROR,
        log_to_driver=False,
    )
    task = ray.remote(play).options(max_retries=RETRIES, retry_exceptions=[ChildProcessError])
    command = [args.program, *args.study, "--threads", "1", "--shard"]
    parts = range(1, args.shards + 1)
    pending = [task.remote([*command, f"{part}/{args.shards}"], os.getcwd()) for part in parts]

    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{part}.json") for part in parts]
        for file, shard in zip(files, pending, strict=True):
            try:
                done = ray.get(shard)
            except (OSError, ray.exceptions.RayError) as error:
                print(f"shard {file.stem} could not be run: {error}", file=sys.stderr)
                return 2
            if done.returncode != 0:
                sys.stderr.buffer.write(done.stderr)
                return int(done.returncode)
            file.write_bytes(done.stdout)
        outputs = ("csv", "html", "out")
        flags = [f"--{name}={path}" for name in outputs if (path := getattr(args, name))]
        flags += ["--json"] if args.json else []
        merge = [args.program, "merge", *flags, *map(str, files)]
        return subprocess.run(merge, stdout=report, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
