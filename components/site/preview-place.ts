import { previewRoot, type Moment } from '@/lib/reading/preview/addresses'

/** Where on the site the viewer is. It has no cursor, which would mean another stretch of the list at another time. */
export interface Place {
  slug: string
  segments: string[]
  locale?: string
}

/** The same place at another moment. */
export function linkAt({ slug, segments, locale }: Place, moment: Moment): string {
  const path = [previewRoot(slug, moment), ...segments.map(encodeURIComponent)].join('/')
  return locale ? `${path}?${new URLSearchParams({ locale })}` : path
}
