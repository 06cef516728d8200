import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { within, type Figure } from './report'

const PATIENCE_MS = 120_000

const pageSchema = z.object({ title: z.string() })
const listSchema = z.object({ total: z.number(), items: z.array(pageSchema) })

/** What a reader waits for: an edition of all the pages of a workspace's `news`. */
interface Launch {
  url: string
  workspace: string
  size: number
  edition: number
  slot: number
}

export interface Sighting {
  /** From the slot until the first answer that showed the launch had arrived in full. */
  lateMs: number
  early: boolean
  partial: boolean
}

type Look = () => Promise<'old' | 'new' | 'partial'>

function contentUrl({ url, workspace }: Launch): string {
  return `${url}/api/v1/content/${workspace}/news`
}

/** Asks for the page that is written first and then for the one that is written last. */
export function lookAtPages(launch: Launch): Look {
  async function isNew(index: number): Promise<boolean> {
    const response = await fetch(`${contentUrl(launch)}/page-${index}`)
    const answer: unknown = await response.json()
    return response.status !== 404 && pageSchema.parse(answer).title.endsWith(`edition ${launch.edition}`)
  }
  return async () => (!(await isNew(0)) ? 'old' : (await isNew(launch.size - 1)) ? 'new' : 'partial')
}

/** Asks for the list, whose total counts the whole cohort. */
export function lookAtList(launch: Launch): Look {
  return async () => {
    const { total, items } = listSchema.parse(await (await fetch(`${contentUrl(launch)}?limit=1`)).json())
    if (total !== 0 && total !== launch.size) return 'partial'
    return items[0]?.title.endsWith(`edition ${launch.edition}`) ? 'new' : 'old'
  }
}

/** Polls ten times a second, and from just before the slot with 2 ms between an answer and the next request. */
export async function watch({ slot }: Launch, look: Look): Promise<Sighting> {
  let partial = false
  while (Date.now() < slot + PATIENCE_MS) {
    const seen = await look()
    const lateMs = Date.now() - slot
    partial ||= seen === 'partial'
    if (seen === 'new') return { lateMs, early: lateMs < 0, partial }
    await sleep(lateMs < -200 ? 100 : 2)
  }
  throw new Error('The launch never appeared.')
}

/** A figure for what readers saw. Anything early or partial misses the target, however quick it was. */
export function sightingFigure(work: string, measured: string, limitMs: number, sightings: Sighting[]): Figure {
  const faults = (['early', 'partial'] as const).filter((fault) => sightings.some((sighting) => sighting[fault]))
  const { text, met } = within(limitMs, ...sightings.map(({ lateMs }) => lateMs))
  return { work, measured: [measured, ...faults].join('; '), target: { text, met: met && faults.length === 0 } }
}
