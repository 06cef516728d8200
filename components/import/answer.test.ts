import { expect, test } from 'vitest'
import type { ImportEvent, Progress } from '@/lib/transfer/import/result'
import { readImportAnswer } from './answer'

/** Sends the events as lines, a byte at a time. */
function streaming(events: ImportEvent[]) {
  const data = new ReadableStream<Uint8Array>({
    start(controller) {
      for (const byte of Buffer.from(events.map((event) => `${JSON.stringify(event)}\n`).join('')))
        controller.enqueue(Uint8Array.of(byte))
      controller.close()
    },
  })
  return Promise.resolve(data)
}

const progress = { done: 1, total: 2 }

test('progress is reported, and the last event is the answer', async () => {
  const error = { code: 'VALIDATION', message: 'Which comes first in “03/04”?', asks: 'dateOrder' } as const
  const seen: Progress[] = []
  expect(await readImportAnswer(streaming([{ progress }, { error }]), (each) => seen.push(each))).toEqual({ error })
  expect(seen).toEqual([progress])
})

test('a stream that ends early, or a call that fails, is a lost connection and never a success', async () => {
  for (const call of [() => streaming([{ progress }]), () => Promise.reject(new TypeError('Failed to fetch'))]) {
    expect(await readImportAnswer(call(), () => {})).toMatchObject({ error: { code: 'UNREACHABLE' } })
  }
})
