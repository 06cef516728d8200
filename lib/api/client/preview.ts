import type * as Api from './api-types.js'
import { orNull } from './errors.js'
import { paged, type Paged } from './paged.js'
import { route, type Send } from './transport.js'

/** An instant, a time on the clocks of an IANA zone, or the moment that a release is out, dated or not. */
export type PreviewTime = string | Date | { wallTime: string; timeZone: string } | { release: string }

type Untimed<Input> = Omit<Input, 'at' | 'wallTime' | 'timeZone' | 'release'>

/** The site as it will be at one time, as far as the token may know. */
export interface PreviewClient {
  /** What changes in that slot, and the slots either side. */
  outlook: () => Promise<Api.Outlook>
  /** Newest first, without the text. */
  list: (query?: Untimed<Api.ListPreviewPagesInput>) => Paged<Api.PageSummary>
  /** Null if no page will be live at the path. */
  get: (collection: string, path: string, query?: Api.GetLivePageInput) => Promise<Api.LivePage | null>
}

/** The links to one document, or to one release, by its id. */
export interface ShareLinksClient<Input = Api.CreateShareLinkInput> {
  /** Its `url` is given this once. */
  create: (id: string, input: Input) => Promise<Api.NewShareLink>
  /** Those that have not expired, newest first. */
  list: (id: string, query?: Api.ListShareLinksInput) => Paged<Api.ShareLink>
  revoke: (id: string, linkId: string) => Promise<Api.ShareLink>
}

export function previewClient(send: Send, base: string, time: PreviewTime | undefined): PreviewClient {
  const when = typeof time === 'string' || time instanceof Date ? { at: time } : time
  return {
    outlook: () => send('GET', `${base}/preview`, when),
    list: (query) => paged(send, `${base}/preview/pages`, { ...query, ...when }),
    get: (collection, path, query) =>
      orNull(send('GET', `${base}/preview/page`, { ...query, ...when, collection, path })),
  }
}

/** `subjects` is the path of the documents or of the releases. */
export function shareLinksClient<Input extends object>(send: Send, subjects: string): ShareLinksClient<Input> {
  const linksOf = (id: string): string => subjects + route`/${id}/share-links`
  return {
    create: async (id, input) => send('POST', linksOf(id), input),
    list: (id, query) => paged(send, linksOf(id), query),
    revoke: async (id, linkId) => send('DELETE', linksOf(id) + route`/${linkId}`),
  }
}
