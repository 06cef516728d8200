import type { Review, Schedule } from '@/lib/api/client/index'
import { plural } from '@/lib/platform/words'
import { subjectOf } from '@/lib/publishing/schedules/approval-wording'
import { asShown } from '@/lib/publishing/schedules/situation'
import { connect, type Connection } from './connect'
import { CommandError, formatLocalInstant, PREVIEW_NOTE, type Outcome } from './outcome'

const DONE = { confirm: 'Confirmed', cancel: 'Cancelled' }

export interface ReviewOptions extends Connection {
  kind?: Schedule['kind']
  yes?: true
}

/** Confirms or cancels schedules. Each is named as `id`, as `id@versionId`, or with `@fingerprint` too, as a preview prints it. */
export async function reviewSchedules(
  action: keyof typeof DONE,
  names: string[],
  options: ReviewOptions,
): Promise<Outcome> {
  const client = await connect(options)
  const schedules = names.map((name) => {
    const [documentId = '', expectedVersionId, expectedFingerprint] = name.split('@')
    return { documentId, kind: options.kind, expectedVersionId, expectedFingerprint }
  })
  if (action === 'confirm' && options.yes && schedules.some(({ expectedVersionId }) => !expectedVersionId)) {
    throw new CommandError(
      'USAGE',
      'Name the version that you reviewed, as id@versionId. Without --yes, this prints it.',
    )
  }
  const { dryRun, changed, items } = await client.schedules.review({ action, schedules, dryRun: !options.yes })

  const summary = `${dryRun ? `Would ${action}` : DONE[action]} ${plural(changed, 'page')}.`
  return {
    json: { dryRun, changed, items },
    lines: [...items.map((item) => lineOf(action, item)), summary, ...(dryRun ? [PREVIEW_NOTE] : [])],
    complete: changed === items.length,
  }
}

function lineOf(action: string, { documentId, schedule, reason, publishesNow }: Review['items'][number]): string[] {
  if (reason || !schedule) return ['skip   ', documentId, schedule?.title ?? '', reason ?? '']
  const time = publishesNow ? 'Its time has passed, so it goes out now.' : formatLocalInstant(schedule.publishAt)
  const name = [documentId, asShown(schedule).expectedVersionId, schedule.fingerprint].join('@')
  const isHalf = action === 'confirm' && schedule.approval?.accepts === 'text'
  const rest = isHalf ? `This accepts only ${subjectOf(schedule)}. Someone else must then accept the time.` : ''
  return [action.padEnd(7), name, schedule.title, time, rest]
}
