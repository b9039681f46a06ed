#!/usr/bin/env node
// Kept small and in plain JavaScript: it runs on whichever Node the user has, before the bundle is read.
// It is CommonJS, since starting the loader of ES modules takes several milliseconds.
if (Number.parseInt(process.versions.node, 10) >= 24) require("../dist/start.cjs").start()
else require("../dist/relaunch.cjs")
