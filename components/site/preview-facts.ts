import { releaseHref } from '@/components/releases/addresses'
import { builtSiteOf } from '@/lib/platform/config/config'
import { formatInstant, formatWithZone } from '@/lib/platform/time/format'
import { plural } from '@/lib/platform/words'
import { momentOfRelease, previewRoot, type PreviewPlace } from '@/lib/reading/preview/addresses'
import type { Outlook } from '@/lib/reading/preview/get-outlook'
import type { PreviewedRelease } from '@/lib/reading/preview/open-preview'
import type { PreviewChange } from '@/lib/reading/preview/read-changes'
import type { PreviewVisit } from '@/lib/reading/preview/visit-preview'
import { pageLink } from '@/lib/reading/site/links'
import { html, type Html } from './html'
import type { RefusedTime } from './time-form'

type Kind = PreviewChange['change']

const KINDS: Kind[] = ['added', 'updated', 'removed']
export const CHANGE_WORDS: Record<Kind, string> = { added: 'new', updated: 'updated', removed: 'unpublished' }
const DOES: Record<Kind, string> = { added: 'Goes live', updated: 'Is updated', removed: 'Is unpublished' }
const NOUNS: Record<Kind, string> = { added: 'publication', updated: 'update', removed: 'takedown' }
const WAITS = { needs_reconfirm: 'needs re-confirmation', needs_approval: 'needs approval' }

export interface PreviewBarProps {
  visit: PreviewVisit
  place: PreviewPlace
  outlook: Outlook
  /** The documents on the screen: one page's, those that an index lists, or none. */
  documentIds: string[]
  /** For an index, how its pages differ from now. Otherwise the pending changes of the page, or of its address. */
  changes: PreviewChange[]
  refused?: RefusedTime
}

/** What goes out at this instant. Nothing for a viewer who may see no slot. */
export function slotFacts(props: PreviewBarProps): Html | false {
  const { visit, place, outlook } = props
  const { slot, applied, earlier } = outlook
  if (visit.publishablePaths.length === 0) return false
  const isNow = visit.at <= visit.now
  const size = slot.added + slot.updated + slot.removed
  if (size === 0) {
    const before =
      applied > 0 ? `It shows ${plural(applied, 'change')} due before then.` : 'Nothing goes out before then.'
    return html`<dt>This time</dt>
      <dd>${isNow ? 'The site as readers see it now.' : `Nothing goes out at exactly this time. ${before}`}</dd>`
  }
  const queue = `/w/${place.slug}/queue${isNow ? '' : `?tab=all&slot=${visit.at.toISOString()}`}`
  const after = earlier > 0 ? `, after ${plural(earlier, 'earlier change')}` : ''
  const summary = `${tally((kind) => slot[kind])}${isNow ? ', which readers do not see yet' : after}`
  const releases = releaseLinks(props, 'slot')
  return html`<dt>${isNow ? 'Due now' : 'This slot'}</dt>
    <dd>
      ${listed(visit, summary, slot.changes, unnamed(slot, queue, 'the queue'))}
      ${releases && html`It includes ${releases}.`}
    </dd>`
}

/** What the previewed release changes, and what comes before it. */
export function releaseFacts(props: PreviewBarProps, { id, isApplied, seesTime }: PreviewedRelease): Html {
  const { visit, place, outlook } = props
  const { slot, earlier, unarmed } = outlook
  if (isApplied) {
    return html`<dt>Release</dt>
      <dd>It has gone out. This is the site as readers see it now.</dd>`
  }
  const more = unnamed(slot, releaseHref(place.slug, id), 'the release')
  const summary = tally((kind) => slot[kind])
  const releases = releaseLinks(props, 'earlier')
  const which = earlier === 1 ? 'It is' : `${unarmed.toLocaleString('en')} of them ${unarmed === 1 ? 'is' : 'are'}`
  const before = html`${plural(earlier, 'earlier change is', 'earlier changes are')} shown
  too${releases && html`, with ${releases}`}. ${unarmed > 0 && `${which} undated or held, and may not go out first.`}`
  return html`<dt>Release</dt>
    <dd>
      ${summary ? listed(visit, summary, slot.changes, more, { isOpen: place.segments.length === 0 }) : 'It changes no page here.'}
    </dd>
    ${
      seesTime &&
      earlier > 0 &&
      html`<dt>Before it</dt>
        <dd>${before}</dd>`
    }`
}

/** What happens to the page on the screen, or to those that it lists. */
export function pageFacts({ visit, place, documentIds, changes }: PreviewBarProps): Html | false {
  const [collection = '', ...path] = place.segments
  if (path.length === 0) {
    const counts = tally((kind) => changes.filter(({ change }) => change === kind).length)
    return changes.length > 0 && listed(visit, `Compared with now, it lists ${counts}`, changes)
  }

  const documentId = documentIds[0] ?? changes[0]?.documentId
  if (!documentId) return false
  const seesSchedules = !visit.release && visit.publishablePaths.includes(collection)
  const unchanged = seesSchedules ? 'Nothing is scheduled for it.' : 'As it is now.'
  const id = visit.release?.id
  const stop = id && changes.some(({ release }) => release?.id === id) ? `?release=${id}` : ''
  return html`${changes.length === 0 ? unchanged : changes.map((change) => sentenceOf(visit, change))}
    <a href="/w/${place.slug}/documents/${documentId}${stop}">Open in the editor</a>`
}

function sentenceOf(
  visit: PreviewVisit,
  { change, state, paused, at, documentId, release, shown }: PreviewChange,
): Html {
  const { workspace, moment, zone } = visit
  if (release && release.id === visit.release?.id) return html`${DOES[change]} with this release. `
  const page = `?document=${documentId}`
  const where = release && html` in the release ${releaseLink(visit, release, page)}`
  if (!at) return html`${DOES[change]}${shown ? ' first,' : ' later,'}${where}, which has no date. `

  // The bar of a release may name no zone.
  const time = visit.release ? formatWithZone(at, zone) : formatInstant(at, zone)
  if (shown) return html`${DOES[change]} on ${time}${where}. `
  const leftOut = (why: string): Html => html`Its ${NOUNS[change]} on ${time}${where} ${why}, so that is left out. `
  if (state === 'needs_reconfirm' || state === 'needs_approval') return leftOut(WAITS[state])
  if (paused) return leftOut('is paused')
  if (!visit.release && new Date(at) <= visit.at) return leftOut('follows a change that is held')
  const link = previewRoot(workspace.slug, { ...moment, at }) + page
  return html`${DOES[change]} later, on <a href="${link}">${time}</a>${where}. `
}

export function missingNote(props: PreviewBarProps): Html | false {
  const { missing, paused } = props.outlook
  const [is, it] = missing === 1 ? ['is', 'It'] : ['are', 'They']
  const until = paused === 0 ? 'until what is held has been confirmed or approved' : 'while publishing is paused'
  const releases = releaseLinks(props, 'missing')
  return (
    missing > 0 &&
    html`<p class="bar-warning">
      ${plural(missing, 'change')} due by this time ${is} missing${releases && html`, with ${releases}`}. ${it} will not
      go out ${until}. <a href="/w/${props.place.slug}/queue">Open the queue</a>
    </p>`
  )
}

/** A release's name, which leads to its own preview. */
function releaseLink({ workspace, moment }: PreviewVisit, { id, name }: { id: string; name: string }, rest = ''): Html {
  const root = previewRoot(workspace.slug, { ...momentOfRelease(id), zone: moment.zone })
  return html`<a href="${root}${rest}"><bdi>${name}</bdi></a>`
}

/** `the releases Spring, Summer` */
function releaseLinks({ visit, outlook }: PreviewBarProps, role: Outlook['releases'][number]['role']): Html | false {
  const releases = outlook.releases.filter((release) => release.role === role).toReversed()
  const links = releases.map((release, index) => html`${index > 0 && ', '}${releaseLink(visit, release)}`)
  return links.length > 0 && html`the ${links.length === 1 ? 'release' : 'releases'} ${links}`
}

/** The last line of a list of changes, if there are more than it names. */
function unnamed({ added, updated, removed, changes }: Outlook['slot'], link: string, place: string): Html | false {
  const count = added + updated + removed - changes.length
  return count > 0 && html`<li><a href="${link}">and ${count.toLocaleString('en')} more, in ${place}</a></li>`
}

/**
 * How the preview differs from what readers will get. It depends on the viewer's role, the config and the previewed
 * release, never on another schedule.
 */
export function previewCaveats(visit: PreviewVisit): string[] {
  const { config, release } = visit
  const limits = [
    !config.scheduledPublication.enabled &&
      'Scheduled publication is turned off on this server, so no schedule is shown.',
    release?.hasMore && 'The release has more pages, which you may not see.',
    release?.state === 'planning' &&
      release.seesTime &&
      `It has no date, so it is shown as if it went out on ${formatWithZone(visit.at, visit.zone)}.`,
    !release?.isApplied && whatIsHidden(visit),
    builtSiteOf(visit) &&
      'Your site is built from a repository. These are its pages in the default theme, not in its own.',
  ]
  return limits.filter((limit) => typeof limit === 'string')
}

function whatIsHidden({ collections, publishablePaths, release }: PreviewVisit): string | false {
  if (release && !release.seesTime)
    return 'Only those who may publish a release see its time. You see it on the site as that is now, with new pages dated today.'
  if (publishablePaths.length === collections.length) return false
  return publishablePaths.length === 0
    ? 'Only those who may publish see what is scheduled, so for you the site stays as it is now.'
    : 'You see what is scheduled only in the collections where you may publish. The others stay as they are now.'
}

/** `2 new pages, 1 updated, 1 unpublished` */
function tally(count: (kind: Kind) => number): string {
  const parts = KINDS.filter((kind) => count(kind) > 0).map((kind, index) => {
    if (index > 0) return `${count(kind).toLocaleString('en')} ${CHANGE_WORDS[kind]}`
    return kind === 'removed'
      ? `${plural(count(kind), 'page')} ${CHANGE_WORDS[kind]}`
      : plural(count(kind), `${CHANGE_WORDS[kind]} page`)
  })
  return parts.join(', ')
}

function listed(
  visit: PreviewVisit,
  summary: string,
  changes: PreviewChange[],
  more: Html | false = false,
  { isOpen = false } = {},
): Html {
  const items = changes.map(
    (each) =>
      html`<li>
        <a href="${pageLink(visit, each)}"><bdi>${each.title}</bdi></a>
        <span class="bar-quiet">(${CHANGE_WORDS[each.change]})</span>
      </li>`,
  )
  return html`<details ${isOpen && html`open`}>
    <summary>${summary}</summary>
    <ul>
      ${items}${more}
    </ul>
  </details>`
}
