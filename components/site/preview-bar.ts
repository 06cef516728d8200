import { formatCountdown, formatInstant, formatOffset, formatWeekday, formatWithZone } from '@/lib/platform/time/format'
import { instantsAt, wallTimeOf } from '@/lib/platform/time/wall-time'
import { zoneLabel } from '@/lib/platform/time/zones'
import type { Outlook } from '@/lib/reading/preview/get-outlook'
import type { Change } from '@/lib/reading/preview/read-changes'
import type { Visit } from '@/lib/reading/preview/visit-preview'
import { html, type Html } from './html'
import { limitsOf, missingNote, pageFacts, slotFacts } from './preview-facts'
import { linkAt, type Place } from './preview-place'
import { timeForm, type Refused } from './time-form'

export interface BarProps {
  visit: Visit
  place: Place
  outlook: Outlook
  /** The pages on show here: one, an index's, or none. */
  documentIds: string[]
  /** Their schedules or, if there is no page, those of this address. */
  changes: Change[]
  refused?: Refused
}

/** Two bands, so that the first can stay on the screen while the second scrolls away. */
export function previewBar(props: BarProps): Html {
  const { visit, place, refused } = props
  const page = pageFacts(props)
  return html`<section class="bar bar-controls" aria-label="Preview" lang="en" dir="ltr">
      <a class="bar-button bar-skip" href="#page">Skip to the page</a>
      <div class="bar-row">
        <strong class="bar-tag">Preview</strong>
        ${when(visit)} ${steps(props)} ${timeForm(visit, place, refused)}
        <a class="bar-button bar-exit" href="/w/${place.slug}/deployments">Back to the desk</a>
      </div>
    </section>
    <section class="bar bar-facts" aria-label="What changes" lang="en" dir="ltr">
      ${visit.fallback && html`<p class="bar-warning">${visit.fallback.message} This is the site now.</p>`}
      <dl>
        ${slotFacts(props)}
        ${
          page &&
          html`<dt>This page</dt>
            <dd>${page}</dd>`
        }
      </dl>
      ${missingNote(props)} ${limitsOf(visit).map((limit) => html`<p class="bar-quiet">${limit}</p>`)}
    </section>`
}

function when({ at, now, zone }: Visit): Html {
  const happensTwice = instantsAt(wallTimeOf(at, zone), zone).length > 1
  const offset = happensTwice ? `, ${formatOffset(at, zone)}` : ''
  return html`<p class="bar-when">
    <time datetime="${at.toISOString()}">${formatWeekday(at, zone)}, ${formatInstant(at, zone)}</time>
    <span class="bar-quiet">${zoneLabel(zone)}${offset} · ${formatCountdown(at, now)}</span>
  </p>`
}

function steps({ visit, place, outlook: { previousSlot, nextSlot } }: BarProps): Html {
  const { at, now, moment, zone } = visit
  // Each link's address ends in its own id, so it has the focus again on arrival and Enter steps on.
  const step = (id: string, name: Html, to: string | null, lack: string): Html => {
    if (!to)
      return html`<a id="${id}" class="bar-button" role="link" aria-disabled="true" tabindex="-1" title="${lack}"
        >${name}</a
      >`
    const title = to === 'now' ? 'The site now' : formatWithZone(to, zone)
    return html`<a id="${id}" class="bar-button" href="${linkAt(place, { ...moment, at: to })}#${id}" title="${title}"
      >${name}</a
    >`
  }
  const back = previousSlot ?? (at > now ? 'now' : null)
  const arrow = (sign: string): Html => html`<span aria-hidden="true">${sign}</span>`
  return html`<div class="bar-steps">
    ${step('previous-slot', html`${arrow('←')} ${back === 'now' ? 'Now' : 'Previous slot'}`, back, 'A preview only looks ahead')}
    ${step('next-slot', html`Next slot ${arrow('→')}`, nextSlot, 'There is no later slot to show')}
  </div>`
}
