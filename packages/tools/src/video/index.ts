import type { FeatureOptions } from "@agent/config"
import type { Command, Feature } from "@agent/core"

const NAME = "video_analyze"
const LISTED = "video:listed"
const LISTING = `To answer a question about a video file, call use_tool with name "${NAME}" and input {path, question}.`
/** How `read` describes a video. */
const VIDEO_NOTE = /^\[.* is a binary file \(video\//

/** `/video` and the `video_analyze` tool, which the model hears of only once there is a video. */
export function videoTools({ env }: Pick<FeatureOptions, "env">): Feature {
  return (session) => {
    const video: Command = {
      name: "video",
      description: "Attach a video to the next message, or ask about it at once",
      usage: "<path> [question]",
      duringTurn: true,
      async run(args, { capabilities }) {
        const found = await (await import("./command.ts")).videoIn(args, session)
        await session.setState(LISTED, true)
        // Only the TUI has a draft that takes attachments.
        if (capabilities.includes("tui")) return { action: { type: "attach-video", ...found } }
        return { prompt: (found.question || "Describe this video.") + found.note }
      },
    }
    return {
      name: "video",
      commands: [video],
      findTool: async (name) => (name === NAME ? (await import("./analyze.ts")).analyzeTool(name, env) : undefined),
      prompt: () => (session.state(LISTED) ? LISTING : undefined),
      async afterTool({ tool }, { content }) {
        if (tool.name !== "read" || typeof content !== "string" || !VIDEO_NOTE.test(content)) return
        if (session.state(LISTED)) return
        await session.setState(LISTED, true)
        // The prompt is not read again until the next turn.
        session.tell(LISTING)
      },
    }
  }
}
