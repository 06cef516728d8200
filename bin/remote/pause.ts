import { plural } from '@/lib/platform/words'
import { connect, type Connection } from './connect'
import type { Outcome } from './outcome'

export async function pause(options: Connection): Promise<Outcome> {
  const paused = await (await connect(options)).pause()
  const waiting = plural(paused.waiting, 'schedule is', 'schedules are')
  return { json: paused, lines: [`Publishing is paused. ${waiting} waiting.`], complete: true }
}

export async function resume(options: Connection): Promise<Outcome> {
  const resumed = await (await connect(options)).resume()
  const { suspended } = resumed
  const due = suspended > 0 ? [`${plural(suspended, 'schedule needs', 'schedules need')} re-confirmation.`] : []
  return { json: resumed, lines: ['Publishing is not paused.', ...due], complete: true }
}
