import { forAny, soup, unlessRefused } from "@agent/testkit/fuzz"
import { expect, test } from "vitest"
import { attemptsLine, parseOrder } from "../src/line.ts"

test("any line is refused, or is an order that can be written and read again", () =>
  forAny(soup("--gate ", "--model=", "--gate-timeout ", "-- ", "x ", "9 "), async (rest) => {
    const order = await unlessRefused(() => parseOrder(`2 --gate make ${rest}`))
    if (!order) return
    const line = attemptsLine({ ...order, count: "2", gateSeconds: String(order.gateSeconds) })
    expect(parseOrder(line.slice("/attempts ".length))).toEqual(order)
  }))
