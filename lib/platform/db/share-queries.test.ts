import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { callerGone, forCaller } from './pool/caller'
import { shareQueries, shareWork } from './share-queries'

function heldQueries(most?: number) {
  const begun: { keys: string[]; finish: () => void; fail: (error: Error) => void }[] = []
  const ask = shareQueries(
    (keys: string[]) =>
      new Promise<string[]>((resolve, fail) => {
        const number = begun.length + 1
        begun.push({ keys, finish: () => resolve(keys.map((key) => `${key}${number}`)), fail })
      }),
    most,
  )
  async function nth(number: number) {
    while (begun.length < number) await setImmediate()
    return begun[number - 1]!
  }
  return { ask, nth }
}

test('whoever asks while a query runs gets the next one, which all of them share', async () => {
  const { ask, nth } = heldQueries()
  const early = ask('a')
  const first = await nth(1)
  const late = [ask('a'), ask('b'), ask('a')]
  first.finish()
  const second = await nth(2)
  second.finish()
  expect([await early, ...(await Promise.all(late)), second.keys]).toEqual(['a1', 'a2', 'b2', 'a2', ['a', 'b']])
})

test('a query that fails or never ends takes only its own callers with it', async () => {
  const { ask, nth } = heldQueries(1)
  const [failed, , last] = [ask('a'), ask('b'), ask('c')]
  ;(await nth(1)).fail(new Error('No'))
  await expect(failed).rejects.toThrow('No')
  ;(await nth(3)).finish()
  expect(await last).toBe('c3')
})

test('work is done once for all who wait, and again by one of them if its caller has gone', async () => {
  const once = shareWork<string>()
  const gone = forCaller(AbortSignal.abort(), () => once('key', () => Promise.reject(callerGone())))
  const others = ['second', 'third'].map((name) => once('key', () => setImmediate(name)))
  await expect(gone).rejects.toThrow('gone')
  expect(await Promise.all(others)).toEqual(['second', 'second'])
})
