import { get } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { within, type Figure } from './report'

const PATIENCE_MS = 120_000

const pageSchema = z.object({ title: z.string() })
const listSchema = z.object({ total: z.number(), items: z.array(pageSchema) })

/** What a reader waits for: one version of all the pages of a workspace's `news`. */
interface Cohort {
  url: string
  workspace: string
  size: number
  version: number
  slot: number
}

export interface Sighting {
  /** From the slot until the first answer that showed the cohort had arrived in full. */
  lateMs: number
  early: boolean
  partial: boolean
}

/** `answered` is told when the look's first answer has arrived, if the look goes on after that. */
type Look = (answered: () => void) => Promise<'old' | 'new' | 'partial'>

function contentUrl({ url, workspace }: Cohort): string {
  return `${url}/api/v1/content/${workspace}/news`
}

/** `fetch` would take a millisecond or two for each request, of the cores that the server shares. */
function read(url: string): Promise<{ status?: number; text: string }> {
  return new Promise((resolve, reject) => {
    get(url, (response) => {
      let text = ''
      response.setEncoding('utf8').on('data', (chunk: string) => (text += chunk))
      response.on('end', () => resolve({ status: response.statusCode, text }))
    }).on('error', reject)
  })
}

/** Asks for the page that is written first and then for the one that is written last. */
export function lookAtPages(cohort: Cohort): Look {
  async function isNew(index: number, answered?: () => void): Promise<boolean> {
    const { status, text } = await read(`${contentUrl(cohort)}/page-${index}`)
    answered?.()
    return status !== 404 && pageSchema.parse(JSON.parse(text)).title.endsWith(`version ${cohort.version}`)
  }
  return async (answered) => {
    if (!(await isNew(0, answered))) return 'old'
    return (await isNew(cohort.size - 1)) ? 'new' : 'partial'
  }
}

/** Asks for the list, whose total counts the whole cohort. */
export function lookAtList(cohort: Cohort): Look {
  return async (answered) => {
    const { text } = await read(`${contentUrl(cohort)}?limit=1`)
    answered()
    const { total, items } = listSchema.parse(JSON.parse(text))
    if (total !== 0 && total !== cohort.size) return 'partial'
    return items[0]?.title.endsWith(`version ${cohort.version}`) ? 'new' : 'old'
  }
}

/** Polls ten times a second, and from just before the slot with 2 ms between an answer and the next request. */
export async function watch({ slot }: Cohort, look: Look): Promise<Sighting> {
  let partial = false
  while (Date.now() < slot + PATIENCE_MS) {
    let answeredAt: number | undefined
    const seen = await look(() => (answeredAt = Date.now()))
    const lateMs = (answeredAt ?? Date.now()) - slot
    partial ||= seen === 'partial'
    if (seen === 'new') return { lateMs, early: lateMs < 0, partial }
    await sleep(lateMs < -200 ? 100 : 2)
  }
  throw new Error('The cohort never appeared.')
}

/** A figure for what readers saw, judged by `lateMs`. Anything early or partial misses the target, however quick it was. */
export function sightingFigure(
  work: string,
  measured: string,
  limitMs: number,
  sightings: Sighting[],
  lateMs: number[] = sightings.map((sighting) => sighting.lateMs),
): Figure {
  const faults = (['early', 'partial'] as const).filter((fault) => sightings.some((sighting) => sighting[fault]))
  const { text, met } = within(limitMs, ...lateMs)
  return { work, measured: [measured, ...faults].join('; '), target: { text, met: met && faults.length === 0 } }
}
