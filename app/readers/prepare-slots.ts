import { forCaller } from '@/lib/platform/db/pool/caller'
import { log } from '@/lib/platform/log'
import type { Address, AnswerCache } from '@/lib/reading/answers/answer-cache'
import { findComingSlots, openSiteAfter, warmConnections, type ComingSlot } from '@/lib/reading/answers/coming-slots'
import { feedLink, indexLink, pageLink } from '@/lib/reading/site/links'
import { addressAt } from './address-at'
import { CONTENT_ROOT } from './content-address'

export const LOOK_EVERY_MS = 1_000

/** Nothing is begun this near to a slot, when the database has the cohort to write. */
const MARGIN_MS = 500

/** A list of the site to come reads all of the slot's pages, and must not still have a core at the instant. */
const MARGIN_MS_PER_PAGE = 0.02

/** How many of a site's most read addresses are made ahead. */
const MOST_READ = 50

/** How many workspaces' slots one look prepares, so that a crowd of them leaves the database to the sweep. */
const MOST_SLOTS = 5

/** Gives a function that makes the answers which coming slots will bring, unless it has just run. It never throws. */
export function slotPreparer(cache: AnswerCache): () => Promise<void> {
  let prepared = new Set<string>()
  let nextLookAt = 0

  async function look(): Promise<void> {
    const slots = await findComingSlots(cache.runtime)
    const read = slots.length > 0 ? cache.mostRead() : []
    const readSlugs = new Set(read.map(({ slug }) => slug))
    const nameOf = ({ workspaceId, instant, size }: ComingSlot): string => `${workspaceId} ${+instant} ${size}`
    prepared = new Set(slots.map(nameOf).filter((name) => prepared.has(name)))

    const wanted = slots
      .filter((slot) => !prepared.has(nameOf(slot)))
      .sort((a, b) => Number(readSlugs.has(b.slug)) - Number(readSlugs.has(a.slug)))
    for (const slot of wanted.slice(0, MOST_SLOTS)) {
      prepared.add(nameOf(slot))
      const mostRead = read.filter(({ slug }) => slug === slot.slug).slice(0, MOST_READ)
      await prepareSlot(
        cache,
        slot,
        mostRead.map(({ address }) => address),
      )
    }
  }

  return async () => {
    if (performance.now() < nextLookAt) return
    nextLookAt = Infinity
    await forCaller(undefined, look).catch((err: unknown) => log.debug({ err }, 'answers not made ahead'))
    nextLookAt = performance.now() + LOOK_EVERY_MS / 2
  }
}

async function prepareSlot(cache: AnswerCache, slot: ComingSlot, mostRead: Address[]): Promise<void> {
  const isTooLate = (): boolean => performance.now() > slot.readyAt - MARGIN_MS - slot.size * MARGIN_MS_PER_PAGE
  const after = !isTooLate() && (await openSiteAfter(cache.runtime, slot))
  if (!after) return
  await warmConnections(cache.runtime, slot)
  const { site, pages, images } = after
  const api = { root: `${CONTENT_ROOT}/${slot.slug}` }
  const likely = [
    ...pages.flatMap((page) => [pageLink(site, page), pageLink(api, page)]),
    indexLink(site),
    feedLink(site),
    ...pages.flatMap(({ collection }) => [indexLink(site, { collection }), `${api.root}/${collection}`]),
    ...images,
  ].flatMap((link) => addressAt(link) ?? [])

  for (const address of new Map([...mostRead, ...likely].map((each) => [each.key, each])).values()) {
    if (isTooLate()) return
    await cache.prepare(address, site)
  }
}
