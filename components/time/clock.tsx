import { useEffect, useState, useSyncExternalStore, type ReactNode } from 'react'
import { requiredContext } from '@/components/data/required-context'

interface Clock {
  /** The time that the server rendered with, which hydration must repeat. */
  rendered: number
  read: () => number
  set: (now: string) => void
  subscribe: (notify: () => void) => () => void
}

const [ClockContext, useClock] = requiredContext<Clock>('The clock')

/** The last reading of the database's clock, carried forward by a timer that the laptop's date cannot move. */
function createClock(first: string): Clock {
  const rendered = Date.parse(first)
  let offset = rendered - performance.now()
  let now = rendered
  let timer: ReturnType<typeof setTimeout> | undefined
  const listeners = new Set<() => void>()

  function tick(): void {
    now = Math.floor(offset + performance.now())
    clearTimeout(timer)
    if (listeners.size > 0) timer = setTimeout(tick, 1000 - (now % 1000))
    listeners.forEach((notify) => notify())
  }

  return {
    rendered,
    read: () => now,
    set(reading) {
      const next = Date.parse(reading) - performance.now()
      // A reading is late by the request's latency. One that is only a little behind is ignored, or countdowns would
      // stutter.
      if (next > offset || next < offset - 2_000) offset = next
      tick()
    },
    subscribe(notify) {
      listeners.add(notify)
      if (listeners.size === 1) tick()
      return () => listeners.delete(notify)
    },
  }
}

/** `now` is the latest reading of the database's clock. */
export function ClockProvider({ now, children }: { now: string; children: ReactNode }): ReactNode {
  const [clock] = useState(() => createClock(now))
  useEffect(() => clock.set(now), [clock, now])
  return <ClockContext value={clock}>{children}</ClockContext>
}

/** Something worked out from the database's time. The component renders again only when that value changes. */
export function useFromNow<Value extends string | number | boolean>(derive: (now: number) => Value): Value {
  const clock = useClock()
  return useSyncExternalStore(
    clock.subscribe,
    () => derive(clock.read()),
    () => derive(clock.rendered),
  )
}

export function useHasPassed(instant: string): boolean {
  return useFromNow((now) => Date.parse(instant) <= now)
}

/** Reads the database's time in an event handler, without rendering each second. */
export function useReadNow(): () => number {
  return useClock().read
}
