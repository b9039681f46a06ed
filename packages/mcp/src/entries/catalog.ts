import type { ExtensionEntry } from "@agent/config"

const remote = (description: string, uri: string): ExtensionEntry => ({ type: "streamable_http", description, uri })
const local = (description: string, cmd: string, ...args: string[]): ExtensionEntry => ({
  type: "stdio",
  description,
  cmd,
  args,
})

/** Each is published by the maker of what it reaches, or by the protocol's own project. */
export const catalog: ReadonlyMap<string, ExtensionEntry> = new Map(
  Object.entries({
    "chrome-devtools": local("Inspect and profile pages in Chrome", "npx", "-y", "chrome-devtools-mcp@latest"),
    context7: remote("Documentation of libraries", "https://mcp.context7.com/mcp"),
    git: local("Read and change git repositories", "uvx", "mcp-server-git"),
    github: {
      ...remote("Issues, pull requests and code on GitHub", "https://api.githubcopilot.com/mcp/"),
      headers: { Authorization: "Bearer $GITHUB_PERSONAL_ACCESS_TOKEN" },
      env_keys: ["GITHUB_PERSONAL_ACCESS_TOKEN"],
    },
    linear: remote("Issues and projects in Linear", "https://mcp.linear.app/mcp"),
    notion: remote("Pages and databases in Notion", "https://mcp.notion.com/mcp"),
    playwright: local("Drive a browser", "npx", "-y", "@playwright/mcp@latest"),
    sentry: remote("Errors and traces in Sentry", "https://mcp.sentry.dev/mcp"),
  }),
)
