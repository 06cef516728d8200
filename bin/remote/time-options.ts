import type { Command } from 'commander'
import { z } from 'zod'
import { PresstimeError, type Time } from '@/lib/api/client/index'
import { parseInput } from '@/lib/platform/parse'
import { isRefusal } from '@/lib/platform/refusal'
import { resolveTime, timeFields } from '@/lib/platform/time/time-input'
import { CommandError } from './outcome'

export interface TimeOptions {
  at: string
  zone?: string
  backdate?: true
}

export function withTime(command: Command): Command {
  return command
    .requiredOption('--at <time>', 'an instant such as 2030-06-03T07:00Z, or a wall time with --zone')
    .option('--zone <zone>', 'an IANA zone, such as Europe/Paris')
    .option('--backdate', 'admit a time that has passed, which publishes at once')
}

export function timeOf({ at, zone: timeZone, backdate }: TimeOptions): Time {
  const text = at.trim().replace(' ', 'T')
  if (/T.*(Z|[+-]\d\d(:?\d\d)?)$/.test(text)) return { publishAt: text, timeZone, backdate }
  // The machine's own zone would be a guess: a CI runner's is UTC.
  if (!timeZone) throw new CommandError('USAGE', 'End --at with Z or an offset, or name its zone with --zone.')
  return { wallTime: text, timeZone, backdate }
}

/** The instant that a time names, for a preview that the server is not asked for. It is refused as the server would. */
export function previewTime(time: Time): Date {
  try {
    return resolveTime(parseInput(z.object(timeFields), time), { now: new Date(), defaultZone: 'UTC' }).at
  } catch (error) {
    if (!isRefusal(error)) throw error
    throw new PresstimeError(error.code, error.message, { candidates: error.details.candidates })
  }
}
