import { afterEach, expect, test, vi } from 'vitest'
import { LIMITS } from '@/lib/platform/limits'
import { receiveBody, sendBody } from './relay-body'

afterEach(() => void vi.useRealTimers())

test('a body is made no faster than it is read, and is cancelled once it has long gone unread', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  let [made, isCancelled] = [0, false]
  const endless = new ReadableStream<Uint8Array>({
    pull: (controller) => (controller.enqueue(new Uint8Array(100_000)), void (made += 100_000)),
    cancel: () => void (isCancelled = true),
  })
  const received = receiveBody(1_000_000)
  const sending = sendBody(endless, received)
  await vi.advanceTimersByTimeAsync(LIMITS.stalledDownloadSeconds * 500)
  expect([made < 2_000_000, isCancelled]).toEqual([true, false])

  await vi.advanceTimersByTimeAsync(LIMITS.stalledDownloadSeconds * 1000)
  await sending
  expect(isCancelled).toBe(true)
  await expect(received.stream.getReader().read()).rejects.toThrow('stalled')
})
