/** Each action, and whether it only looks at pages, as a fetch does, or acts in them as the user. */
export const actions = {
  navigate: "looks",
  read_page: "looks",
  get_page_text: "looks",
  find: "looks",
  screenshot: "looks",
  console_log: "looks",
  read_network_requests: "looks",
  scroll: "looks",
  wait: "looks",
  tabs_list: "looks",
  tabs_create: "looks",
  tabs_context: "looks",
  tabs_close: "acts",
  click: "acts",
  hover: "acts",
  type: "acts",
  form_input: "acts",
  key: "acts",
  upload_file: "acts",
  dialog: "acts",
} as const
export type Action = keyof typeof actions

export interface Step {
  readonly action: Action
  readonly url?: string
  readonly tab?: number
  readonly ref?: string
  /** The ref of the frame to work in. A ref that was read there needs none. */
  readonly frame?: string
  readonly selector?: string
  readonly text?: string
  readonly query?: string
  readonly value?: string | boolean
  readonly clear?: boolean
  readonly key?: string
  readonly direction?: "up" | "down" | "left" | "right"
  readonly seconds?: number
  readonly accept?: boolean
  readonly path?: string
  readonly offset?: number
}

/** What the agent asks of the extension. Each order ends the one before it, so `status` also cancels. */
export interface Order extends Omit<Step, "action"> {
  readonly action: Action | "status"
  /** The host that the gate allowed. The extension touches no page of another. */
  readonly host?: string
  /** Nor a page at one of these ports of that host. */
  readonly barredPorts?: readonly number[]
  /** `data` is base64. */
  readonly file?: { readonly name: string; readonly type: string; readonly data: string }
}

export interface TabInfo {
  readonly id: number
  readonly url: string
  readonly title: string
  readonly current: boolean
}

export interface Outcome {
  /** From the page. */
  readonly text?: string
  /** A JPEG, in base64. */
  readonly image?: string
}

export interface Reply extends Outcome {
  /** The session's tab group, after the action. */
  readonly tabs: readonly TabInfo[]
}

/** The one thing that the extension asks of the agent: whether a page may go on to another host, or a call into a frame. */
export interface Departure {
  readonly url: string
  readonly into?: "frame"
}

export interface AgentHello {
  /** Names the session's tab group from one connection to the next. */
  readonly key: string
  readonly label: string
  readonly folder: string
}

/** As permission rules spell it. Undefined for anything but a web page. */
export function hostOf(address: string | undefined): string | undefined {
  const url = URL.parse(address ?? "")
  return url && /^https?:$/.test(url.protocol) ? url.hostname.replace(/^\[|\]$|(?<!\.)\.+$/g, "") : undefined
}

export function portOf(address: string): number {
  const url = URL.parse(address)
  return Number(url?.port || (url?.protocol === "https:" ? 443 : 80))
}

/** Whether the order may touch a page at this address. */
export const covers = ({ host, barredPorts }: Order, address: string): boolean =>
  hostOf(address) === host && !barredPorts?.includes(portOf(address))

const ADVICE = {
  BROWSER_PROVIDER_UNAVAILABLE: "Ask the user to open their browser and run /browser status.",
  PERMISSION_DENIED: "Do not try to get around this.",
  BAD_INPUT: "Correct the call.",
  NO_PAGE: "Open a page with navigate.",
  NO_SUCH_TAB: "Call tabs_list.",
  NAVIGATION_FAILED: "Check the address.",
  URL_DRIFT: "Call read_page again, and use its refs.",
  NOT_FOUND: "Call read_page or find, and use a ref.",
  IN_FRAME: "Give the frame's ref from read_page as frame.",
  ELEMENT_COVERED: "Take a screenshot, and close what is in the way.",
  ELEMENT_DISABLED: "See what the page wants first.",
  NOT_EDITABLE: "Use type for a text field, form_input for another field, and upload_file for a file input.",
  TYPE_NOT_PERSISTED: "Call read_page to see what the field holds.",
  TIMEOUT: "Take a screenshot to see where the page stands.",
} as const

/** An error that tells the model what to do next. `cause` holds no text of a page. */
export const failure = (code: keyof typeof ADVICE, cause: string): Error =>
  new Error(`${code}: ${cause}. ${ADVICE[code]}`)
