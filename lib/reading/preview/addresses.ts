import type { InstantLike } from '@/lib/platform/time/wall-time'

/** When a preview is, and the zone to show that in. */
export interface Moment {
  /** An instant, `now`, or `next` for the viewer's next slot. */
  at: string
  /** Unset: the viewer's own. */
  zone?: string
}

/** Where on the site the viewer is. It has no cursor, which would mean another stretch of the list at another time. */
export interface PreviewPlace {
  slug: string
  segments: string[]
  locale?: string
}

/** The moment is a segment of the path, so that every link below it, relative ones too, keeps it. */
export function previewRoot(slug: string, { at, zone }: Moment): string {
  return `/preview/${slug}/${at}${zone ? `~${zone.replaceAll('/', '~')}` : ''}`
}

/** It checks neither part. */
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

/** The same place at another moment. */
export function previewLink({ slug, segments, locale }: PreviewPlace, moment: Moment): string {
  const path = [previewRoot(slug, moment), ...segments.map(encodeURIComponent)].join('/')
  return locale ? `${path}?${new URLSearchParams({ locale })}` : path
}
