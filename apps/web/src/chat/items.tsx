import type { Content, ToolItem, TranscriptItem } from "@agent/core/front-end"
import type { ComponentChildren, JSX } from "preact"
import { useMemo, useState } from "preact/hooks"
import { Code } from "../draw/code.tsx"
import { Markdown } from "../draw/markdown.tsx"
import { Picture, ViewBlock } from "../draw/view.tsx"
import { exact } from "../draw/wording.ts"
import { imagesIn, textIn } from "../link/draft.ts"

const TAIL_LINES = 5
const marks = { waiting: "○", running: "◐", done: "✓", failed: "✗" }

/** Its content is drawn only while it is open. */
function Fold(props: { summary: ComponentChildren; children: () => ComponentChildren }): JSX.Element {
  const [isOpen, setOpen] = useState(false)
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{props.summary}</summary>
      {isOpen && props.children()}
    </details>
  )
}

const pictures = (content: readonly Content[]): JSX.Element[] =>
  imagesIn(content).map((image, index) => <Picture key={index} image={image} />)

/** Of a line that was redrawn with carriage returns, only its last state. */
const tailOf = (output: string): string =>
  output
    .trimEnd()
    .split(/\r?\n/)
    .slice(-TAIL_LINES)
    .map((line) => line.slice(line.lastIndexOf("\r") + 1).slice(0, 500))
    .join("\n")

function ToolCard({ item: { kind, title, status, input, progress, result } }: { item: ToolItem }): JSX.Element {
  const output = result ? textIn(result.content) : progress
  const tail = !result?.view && (kind === "execute" || status !== "done") && tailOf(output)
  const summary = (
    <>
      <span class={`mark ${status}`} role="img" aria-label={status}>
        {marks[status]}
      </span>
      <span class="title">{exact(kind === "execute" ? `$ ${title}` : title)}</span>
    </>
  )
  return (
    <div class="tool">
      <Fold summary={summary}>
        {() => (
          <>
            <Code runs={[JSON.stringify(input, null, 2)]} />
            {output && <Code runs={[output]} />}
          </>
        )}
      </Fold>
      {tail && <pre class="tail">{exact(tail)}</pre>}
      {result?.view && <ViewBlock view={result.view} />}
      {pictures(result?.content ?? [])}
    </div>
  )
}

function Reply({ text, thinking, isLive }: { text: string; thinking: string; isLive: boolean }): JSX.Element {
  const isThinking = isLive && !text
  return (
    <article class="reply" aria-label="Agent" aria-busy={isLive}>
      {thinking && <Fold summary="Reasoning">{() => <Markdown text={thinking} />}</Fold>}
      {isThinking && <p class="thought">{thinking.slice(-240)}</p>}
      {text && <Markdown text={text} />}
    </article>
  )
}

function draw(item: TranscriptItem, isLive: boolean): JSX.Element {
  switch (item.type) {
    case "user":
      return (
        <article class="sent" aria-label="You">
          {pictures(item.content)}
          <p class="plain">{textIn(item.content)}</p>
        </article>
      )
    case "assistant":
      return <Reply text={item.text} thinking={item.thinking} isLive={isLive} />
    case "tool":
      return <ToolCard item={item} />
    case "compaction":
      return <Fold summary="The conversation was summarised here">{() => <Markdown text={item.summary} />}</Fold>
    case "notice":
      return <p class={`notice ${item.level}`}>{exact(item.text)}</p>
    case "view":
      return <ViewBlock view={item.view} />
  }
}

export const Item = ({ item, isLive = false }: { item: TranscriptItem; isLive?: boolean }): JSX.Element =>
  useMemo(() => draw(item, isLive), [item])
