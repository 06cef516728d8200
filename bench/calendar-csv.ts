import { createClient } from '@/lib/api/client/index'
import { LIMITS } from '@/lib/platform/limits'
import { HOUR_MS } from '@/lib/platform/time/wall-time'
import { TOKEN, type App } from './app'

export const CALENDAR_ROWS = LIMITS.importRows

const STATUSES = ['Idea', 'Draft', 'In review', 'Scheduled']
const CHANNELS = ['Blog', 'Newsletter', 'Social']

/** A calendar of the most rows that an import takes, each at a wall time of its own. One in four has a page's text. */
export function calendarCsv(): File {
  const rows = Array.from({ length: CALENDAR_ROWS }, (_, index) => {
    const [day, time] = new Date(Date.UTC(2050, 0) + (index * HOUR_MS) / 4).toISOString().split('T')
    const [status, channel] = [STATUSES[index % 4], CHANNELS[index % 3]]
    const body =
      status === 'Scheduled' ? `"The presses ran all night, and report ${index} was **out** by morning."` : ''
    return [`Report ${index}`, day, time?.slice(0, 5), status, channel, `Notes on report ${index}`, body].join()
  })
  return new File([['Title,Date,Time,Status,Channel,Notes,Body', ...rows].join('\n')], 'calendar.csv')
}

/** Sends that calendar to a workspace that has the collection `news`, and previews it, as the command line does. */
export async function previewCalendar(app: App, workspace: string, file: File = calendarCsv()): Promise<void> {
  const client = createClient({ url: app.url, token: TOKEN, workspace })
  const { counts } = await client.import(file, { collection: 'news', timeZone: 'Europe/London', plan: true })
  // An hour of each year is skipped, and another occurs twice.
  const isWhole = counts.planned + counts.scheduled + counts.draft > CALENDAR_ROWS * 0.999
  if (!isWhole) throw new Error(`The preview of the calendar gave ${JSON.stringify(counts)}.`)
}
