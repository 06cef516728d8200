import { builtSiteOf } from '@/lib/platform/config/config'
import { formatInstant } from '@/lib/platform/time/format'
import { plural } from '@/lib/platform/words'
import { previewRoot, type PreviewPlace } from '@/lib/reading/preview/addresses'
import type { Outlook } from '@/lib/reading/preview/get-outlook'
import type { PreviewChange } from '@/lib/reading/preview/read-changes'
import type { PreviewVisit } from '@/lib/reading/preview/visit-preview'
import { pageLink } from '@/lib/reading/site/links'
import { html, type Html } from './html'
import type { RefusedTime } from './time-form'

type Kind = PreviewChange['change']

const KINDS: Kind[] = ['added', 'updated', 'removed']
const WORDS: Record<Kind, string> = { added: 'new', updated: 'updated', removed: 'unpublished' }
const DOES: Record<Kind, string> = { added: 'Goes live', updated: 'Is updated', removed: 'Is unpublished' }
const NOUNS: Record<Kind, string> = { added: 'publication', updated: 'update', removed: 'takedown' }
const WAITS = { needs_reconfirm: 'needs re-confirmation', needs_approval: 'needs approval' }

export interface PreviewBarProps {
  visit: PreviewVisit
  place: PreviewPlace
  outlook: Outlook
  /** The documents on the screen: one page's, those that an index lists, or none. */
  documentIds: string[]
  /** The schedules of those documents or, if the address has no page, the schedules of the address. */
  changes: PreviewChange[]
  refused?: RefusedTime
}

/** What goes out at this instant. Nothing for a viewer who may see no slot. */
export function slotFacts({ visit, place, outlook: { slot, applied } }: PreviewBarProps): Html | false {
  if (visit.publishablePaths.length === 0) return false
  const isNow = visit.at <= visit.now
  const size = slot.added + slot.updated + slot.removed
  if (size === 0) {
    const earlier =
      applied > 0 ? `It shows ${plural(applied, 'change')} due before then.` : 'Nothing goes out before then.'
    return html`<dt>This time</dt>
      <dd>${isNow ? 'The site as readers see it now.' : `Nothing goes out at exactly this time. ${earlier}`}</dd>`
  }
  const queue = `/w/${place.slug}/queue${isNow ? '' : `?tab=all&slot=${visit.at.toISOString()}`}`
  const unnamed = size - slot.changes.length
  const more =
    unnamed > 0 && html`<li><a href="${queue}">and ${unnamed.toLocaleString('en')} more, in the queue</a></li>`
  const earlier = applied > size ? `, after ${plural(applied - size, 'earlier change')}` : ''
  const summary = `${tally((kind) => slot[kind])}${isNow ? ', which readers do not see yet' : earlier}`
  return html`<dt>${isNow ? 'Due now' : 'This slot'}</dt>
    <dd>${listed(visit, summary, slot.changes, more)}</dd>`
}

/** What happens to the page on the screen, or to those that it lists. */
export function pageFacts({ visit, place, documentIds, changes }: PreviewBarProps): Html | false {
  const isShown = ({ state, paused, at }: PreviewChange): boolean =>
    state === 'armed' && !paused && new Date(at) <= visit.at
  const [collection = '', ...path] = place.segments
  if (path.length === 0) {
    const shown = changes.filter(isShown)
    const counts = tally((kind) => shown.filter(({ change }) => change === kind).length)
    return shown.length > 0 && listed(visit, `Compared with now, it lists ${counts}`, shown)
  }

  const documentId = documentIds[0] ?? changes[0]?.documentId
  if (!documentId) return false
  const unchanged = visit.publishablePaths.includes(collection) ? 'Nothing is scheduled for it.' : 'As it is now.'
  return html`${changes.length === 0 ? unchanged : changes.map((change) => sentenceOf(visit, change, isShown(change)))}
    <a href="/w/${place.slug}/documents/${documentId}">Open in the editor</a>`
}

function sentenceOf(
  { workspace, moment, zone }: PreviewVisit,
  { change, state, paused, at, documentId }: PreviewChange,
  isShown: boolean,
): Html {
  const time = formatInstant(at, zone)
  if (state !== 'armed') return html`Its ${NOUNS[change]} on ${time} ${WAITS[state]}, so that is left out. `
  if (paused) return html`Its ${NOUNS[change]} on ${time} is paused, so that is left out. `
  if (isShown) return html`${DOES[change]} on ${time}. `
  const link = `${previewRoot(workspace.slug, { ...moment, at })}?document=${documentId}`
  return html`${DOES[change]} later, on <a href="${link}">${time}</a>. `
}

export function missingNote({ place, outlook: { missing, paused } }: PreviewBarProps): Html | false {
  const [is, it] = missing === 1 ? ['is', 'It'] : ['are', 'They']
  const until = paused === 0 ? 'until confirmed or approved' : 'while publishing is paused'
  return (
    missing > 0 &&
    html`<p class="bar-warning">
      ${plural(missing, 'change')} due by this time ${is} missing. ${it} will not go out ${until}.
      <a href="/w/${place.slug}/queue">Open the queue</a>
    </p>`
  )
}

/**
 * How the preview differs from what readers will get. It depends on the viewer's role and the config, never on a
 * schedule.
 */
export function previewCaveats(visit: PreviewVisit): string[] {
  const { config, collections, publishablePaths } = visit
  const limits = [
    !config.scheduledPublication.enabled &&
      'Scheduled publication is turned off on this server, so no schedule is shown.',
    publishablePaths.length < collections.length &&
      (publishablePaths.length === 0
        ? 'Only those who may publish see what is scheduled, so for you the site stays as it is now.'
        : 'You see what is scheduled only in the collections where you may publish. The others stay as they are now.'),
    builtSiteOf(visit) &&
      'Your site is built from a repository. These are its pages in the default theme, not in its own.',
  ]
  return limits.filter((limit) => typeof limit === 'string')
}

/** `2 new pages, 1 updated, 1 unpublished` */
function tally(count: (kind: Kind) => number): string {
  const parts = KINDS.filter((kind) => count(kind) > 0).map((kind, index) => {
    if (index > 0) return `${count(kind).toLocaleString('en')} ${WORDS[kind]}`
    return kind === 'removed'
      ? `${plural(count(kind), 'page')} ${WORDS[kind]}`
      : plural(count(kind), `${WORDS[kind]} page`)
  })
  return parts.join(', ')
}

function listed(visit: PreviewVisit, summary: string, changes: PreviewChange[], more: Html | false = false): Html {
  const items = changes.map(
    (each) =>
      html`<li>
        <a href="${pageLink(visit, each)}"><bdi>${each.title}</bdi></a>
        <span class="bar-quiet">(${WORDS[each.change]})</span>
      </li>`,
  )
  return html`<details>
    <summary>${summary}</summary>
    <ul>
      ${items}${more}
    </ul>
  </details>`
}
