// Every channel. A new one is a folder and one more line here.
export { discord } from "./discord/index.ts"
export { email } from "./email/index.ts"
export { slack } from "./slack/index.ts"
export { telegram } from "./telegram/index.ts"
