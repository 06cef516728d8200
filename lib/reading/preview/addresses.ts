import type { InstantLike } from '@/lib/platform/time/wall-time'

/** The instant that a preview shows, and the zone in which it shows times. */
export interface Moment {
  /** An instant, `now`, `next` for the viewer's next slot, or a release as `momentOfRelease` names it. */
  at: string
  /** If unset, the viewer's own zone. */
  zone?: string
}

/** Where on the site the viewer is. It has no cursor, which would point elsewhere in the list at another instant. */
export interface PreviewPlace {
  slug: string
  segments: string[]
  locale?: string
}

/** The moment is a segment of the path, so that every link below it, relative ones too, keeps it. */
export function previewRoot(slug: string, { at, zone }: Moment): string {
  return `/preview/${slug}/${at}${zone ? `~${zone.replaceAll('/', '~')}` : ''}`
}

/** Splits a segment of a preview's path into its instant and its zone, without checking either. */
export function momentIn(segment: string): Moment {
  const [at = '', ...zone] = segment.split('~')
  return { at, zone: zone.join('/') || undefined }
}

export function momentAt(instant: InstantLike, zone?: string): Moment {
  return { at: new Date(instant).toISOString(), zone }
}

export function shareRoot(secret: string): string {
  return `/share/${secret}`
}

/** Where the site is, behind a link to a release. */
export function sharedSiteRoot(secret: string): string {
  return `${shareRoot(secret)}/site`
}

/** The link to a place on the site at a given moment. */
export function previewLink({ slug, segments, locale }: PreviewPlace, moment: Moment): string {
  const path = [previewRoot(slug, moment), ...segments.map(encodeURIComponent)].join('/')
  return locale ? `${path}?${new URLSearchParams({ locale })}` : path
}

const RELEASE_PREFIX = 'release-'

/** The moment at which a release is out. */
export function momentOfRelease(id: string): Moment {
  return { at: RELEASE_PREFIX + id }
}

/** The id of the release that a moment names, if it names one. */
export function releaseIn({ at }: Moment): string | undefined {
  return at.startsWith(RELEASE_PREFIX) ? at.slice(RELEASE_PREFIX.length) : undefined
}
