type InOrder = <Value>(work: () => Promise<Value>) => Promise<Value>

/** Each piece of work starts when the one before it has ended, however that ended. */
export function inOrder(): InOrder {
  let last: Promise<unknown> = Promise.resolve()
  return (work) => {
    const result = last.then(work)
    last = result.catch(() => undefined)
    return result
  }
}
