import { releaseHref } from '@/components/releases/addresses'
import type { ReleaseState } from '@/lib/content/documents/pending'
import { formatCountdown, formatInstant, formatOffset, formatWeekday, formatWithZone } from '@/lib/platform/time/format'
import { instantsAt, wallTimeOf } from '@/lib/platform/time/wall-time'
import { zoneLabel } from '@/lib/platform/time/zones'
import { previewLink } from '@/lib/reading/preview/addresses'
import type { PreviewedRelease } from '@/lib/reading/preview/open-preview'
import type { PreviewVisit } from '@/lib/reading/preview/visit-preview'
import { html, type Html } from './html'
import { missingNote, pageFacts, previewCaveats, releaseFacts, slotFacts, type PreviewBarProps } from './preview-facts'
import { timeForm } from './time-form'

const STATES: Record<ReleaseState, string> = {
  planning: 'Planning',
  armed: 'Scheduled',
  needs_reconfirm: 'Needs re-confirmation',
  needs_approval: 'Needs approval',
  live: 'Live',
}

/** The bar above a preview. It has two bands, so that the controls stay on the screen while the facts scroll away. */
export function previewBar(props: PreviewBarProps): Html {
  const { visit } = props
  const page = pageFacts(props)
  return html`<section class="bar bar-controls" aria-label="Preview" lang="en" dir="ltr">
      <a class="bar-button bar-skip" href="#page">Skip to the page</a>
      <div class="bar-row">
        <strong class="bar-tag">Preview</strong>
        ${visit.release ? releaseControls(visit, visit.release) : timeControls(props)}
      </div>
    </section>
    <section class="bar bar-facts" aria-label="What changes" lang="en" dir="ltr">
      ${visit.fallback && html`<p class="bar-warning">${visit.fallback.message} This is the site now.</p>`}
      <dl>
        ${visit.release ? releaseFacts(props, visit.release) : slotFacts(props)}
        ${
          page &&
          html`<dt>This page</dt>
            <dd>${page}</dd>`
        }
      </dl>
      ${missingNote(props)} ${previewCaveats(visit).map((limit) => html`<p class="bar-quiet">${limit}</p>`)}
    </section>`
}

function timeControls(props: PreviewBarProps): Html {
  const { visit, place, refused } = props
  return html`${when(visit)} ${steps(props)} ${timeForm(visit, place, refused)}
    <a class="bar-button bar-exit" href="/w/${place.slug}/deployments">Back to the desk</a>`
}

function releaseControls({ workspace, zone }: PreviewVisit, release: PreviewedRelease): Html {
  const { id, name, state, isApplied, publishAt } = release
  const time = publishAt && `${formatWeekday(publishAt, zone)}, ${formatWithZone(publishAt, zone)}`
  const facts = isApplied ? ['Gone out'] : [STATES[state], time]
  return html`<p class="bar-when">
      <strong><bdi>${name}</bdi></strong>
      <span class="bar-quiet">${facts.filter(Boolean).join(' · ')}</span>
    </p>
    <a class="bar-button bar-exit" href="${releaseHref(workspace.slug, id)}">Back to the release</a>`
}

function when({ at, now, zone }: PreviewVisit): Html {
  const happensTwice = instantsAt(wallTimeOf(at, zone), zone).length > 1
  const offset = happensTwice ? `, ${formatOffset(at, zone)}` : ''
  return html`<p class="bar-when">
    <time datetime="${at.toISOString()}">${formatWeekday(at, zone)}, ${formatInstant(at, zone)}</time>
    <span class="bar-quiet">${zoneLabel(zone)}${offset} · ${formatCountdown(at, now)}</span>
  </p>`
}

function steps({ visit, place, outlook: { previousSlot, nextSlot } }: PreviewBarProps): Html {
  const { at, now, moment, zone } = visit
  // Each link's address ends in its own id, so it has the focus again on arrival and Enter takes another step.
  const step = (id: string, name: Html, to: string | null, lack: string): Html => {
    if (!to)
      return html`<a id="${id}" class="bar-button" role="link" aria-disabled="true" tabindex="-1" title="${lack}"
        >${name}</a
      >`
    const title = to === 'now' ? 'The site now' : formatWithZone(to, zone)
    return html`<a
      id="${id}"
      class="bar-button"
      href="${previewLink(place, { ...moment, at: to })}#${id}"
      title="${title}"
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
