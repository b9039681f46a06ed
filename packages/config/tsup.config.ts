import { library } from "@agent/build"

export default library([
  "src/index.ts",
  "src/clone.ts",
  "src/front-matter.ts",
  "src/image.ts",
  "src/json-in-text.ts",
  "src/paths.ts",
  "src/provider-keys.ts",
  "src/shell-word.ts",
  "src/oauth/index.ts",
  "src/process/index.ts",
])
