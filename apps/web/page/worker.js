// The bots' thread. The page sends it the compiled program, which then finds itself in a worker.

import start from "./app.js";

self.onmessage = ({ data }) => start({ module_or_path: data }).catch(reportError);
