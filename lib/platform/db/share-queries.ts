import { callerSignal, forCaller, isCallerGone } from './pool/caller'

/** A query that takes longer than this no longer holds back the next, since its connection may be dead. */
const PATIENCE_MS = 100

interface Gathering<Key, Value> {
  keys: Key[]
  places: Map<Key, number>
  values: Promise<Value[]>
}

/**
 * Lets callers share a query: those who come while one runs all wait for the next, so each is answered by a query that
 * began after it asked. `query` gives a value for each of its keys, in their order, and gets no more than `most`.
 */
export function shareQueries<Key, Value>(
  query: (keys: Key[]) => Promise<Value[]>,
  most = Infinity,
): (key: Key) => Promise<Value> {
  let gathering: Gathering<Key, Value> | undefined
  let turn = Promise.resolve()

  function gather(): Gathering<Key, Value> {
    const keys: Key[] = []
    const before = turn
    let passTurn = (): void => {}
    turn = new Promise((resolve) => (passTurn = resolve))

    async function run(): Promise<Value[]> {
      await before
      // The requests that have arrived already are read first, and so join this query.
      await new Promise(setImmediate)
      if (gathering?.keys === keys) gathering = undefined
      const overdue = setTimeout(passTurn, PATIENCE_MS)
      try {
        return await query(keys)
      } finally {
        clearTimeout(overdue)
        passTurn()
      }
    }
    // The query must not end with the caller who happened to come first.
    return { keys, places: new Map(), values: forCaller(undefined, run) }
  }

  return (key) => {
    if (!gathering || gathering.keys.length >= most) gathering = gather()
    const { keys, places, values } = gathering
    const place = places.get(key) ?? keys.push(key) - 1
    places.set(key, place)
    return values.then((all) => all[place] as Value)
  }
}

/**
 * Lets one caller do a piece of work while the others who want the same wait for it. If that caller goes and its work is
 * dropped, one of the others takes over.
 */
export function shareWork<Value>(): (key: string, work: () => Promise<Value>) => Promise<Value> {
  const underWay = new Map<string, Promise<Value>>()
  return async (key, work) => {
    for (;;) {
      const result = underWay.get(key) ?? work().finally(() => underWay.delete(key))
      underWay.set(key, result)
      try {
        return await result
      } catch (error) {
        if (!isCallerGone(error) || callerSignal()?.aborted) throw error
      }
    }
  }
}
