import { library } from "@agent/build"

export default library([
  "src/index.ts",
  "src/host/index.ts",
  "src/schedule-host.ts",
  "src/services/index.ts",
  "src/services/contract.ts",
])
