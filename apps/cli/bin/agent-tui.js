#!/usr/bin/env node
// The same program. Under this name it takes no subcommand.
require("./agent.js")
