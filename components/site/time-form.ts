import type { Refusal } from '@/lib/platform/refusal'
import { formatOffset } from '@/lib/platform/time/format'
import { wallTimeOf } from '@/lib/platform/time/wall-time'
import { isTimeZone, listTimeZones, zoneLabel } from '@/lib/platform/time/zones'
import { previewLink, type PreviewPlace } from '@/lib/reading/preview/addresses'
import type { PreviewVisit } from '@/lib/reading/preview/visit-preview'
import { html, type Html } from './html'

const ZONES = listTimeZones()

/** A time that the viewer entered, and why it names no one instant. */
export interface RefusedTime {
  wallTime: string
  timeZone: string
  refusal: Refusal
}

/** The form for choosing a preview's time. It uses no script, since a page with authors' HTML may run none. */
export function timeForm(visit: PreviewVisit, place: PreviewPlace, refused: RefusedTime | undefined): Html {
  const zone = refused && isTimeZone(refused.timeZone) ? refused.timeZone : visit.zone
  const wallTime = refused?.wallTime ?? wallTimeOf(visit.at, zone).slice(0, 'yyyy-mm-ddThh:mm'.length)
  const options = (ZONES.includes(zone) ? ZONES : [zone, ...ZONES]).map((each) => option(each, each === zone))
  return html`<details
    class="bar-time"
    ${(refused !== undefined || visit.fallback?.cause === 'unreadable') && html`open`}
  >
    <summary class="bar-button">Choose a time</summary>
    <form action="${previewLink({ ...place, locale: undefined }, visit.moment)}">
      <label>
        Date and time
        <input
          type="datetime-local"
          name="wallTime"
          value="${wallTime}"
          max="9999-12-30T23:59"
          required
          ${refused && html`aria-invalid="true" aria-describedby="time-refused" autofocus`}
        />
      </label>
      <label
        >Time zone
        <select name="timeZone">
          ${options}
        </select></label
      >
      ${place.locale && html`<input type="hidden" name="locale" value="${place.locale}" />`}
      <button class="bar-button bar-primary">Show the site</button>
      ${refused && refusalNote(place, refused)}
    </form>
  </details>`
}

function option(zone: string, chosen: boolean): Html {
  return html`<option value="${zone}" ${chosen && html`selected`}>${zoneLabel(zone)}</option>`
}

function refusalNote(place: PreviewPlace, { refusal, timeZone: zone }: RefusedTime): Html {
  const choices = refusal.details.candidates?.map((at, index) => {
    const name = `The ${index === 0 ? 'first' : 'second'} (${formatOffset(at, zone)})`
    return html`<a class="bar-button" href="${previewLink(place, { at, zone })}">${name}</a>`
  })
  return html`<p id="time-refused" class="bar-refusal" role="alert">${refusal.sentence}</p>
    ${choices}`
}
