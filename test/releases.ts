import { readVersion } from '@/lib/content/documents/versions'
import { getDocument } from '@/lib/editing/documents/get-document'
import { getTimeline } from '@/lib/editing/documents/get-timeline'
import { mergeDocument } from '@/lib/editing/documents/merge-document'
import { saveDocument } from '@/lib/editing/documents/save-document'
import { cancelRelease } from '@/lib/publishing/releases/cancel-release'
import { confirmRelease } from '@/lib/publishing/releases/confirm-release'
import { createRelease } from '@/lib/publishing/releases/create-release'
import { getRelease } from '@/lib/publishing/releases/get-release'
import { listReleaseItems } from '@/lib/publishing/releases/list-release-items'
import { publishRelease } from '@/lib/publishing/releases/publish-release'
import { putReleaseItem } from '@/lib/publishing/releases/put-item'
import { scheduleRelease } from '@/lib/publishing/releases/schedule-release'
import { splitRelease } from '@/lib/publishing/releases/split-release'
import { HOUR } from './desk'
import type { RulesDesk } from './rules'

type Page = { id: string; versionId: string }
type Named = { id: string }

/** Short ways to work with releases and timelines on a desk. Each acts as its editor, on the release as it now stands. */
export function releasesOn(desk: RulesDesk) {
  const get = ({ id }: Named, by = desk.editor) => getRelease(by, { releaseId: id })
  const shown = async (release: Named) => ({
    releaseId: release.id,
    expectedFingerprint: (await get(release)).fingerprint,
  })
  const read = ({ id }: Named, release?: Named, by = desk.editor) =>
    getDocument(by, { documentId: id, release: release?.id })
  const pin = (release: Named, { id, versionId }: Page, by = desk.editor) =>
    putReleaseItem(by, { releaseId: release.id, documentId: id, action: 'publish', versionId })

  return {
    get,
    shown,
    read,
    pin,
    stateOf: async (release: Named) => (await get(release)).state,
    items: async ({ id }: Named, by = desk.editor) => (await listReleaseItems(by, { releaseId: id })).items,
    timeline: ({ id }: Named, by = desk.editor) => getTimeline(by, { documentId: id }),
    takeDown: (release: Named, { id }: Named) =>
      putReleaseItem(desk.editor, { releaseId: release.id, documentId: id, action: 'unpublish' }),

    /** A new release with the drafts of these pages. */
    async create(name: string, ...pages: Page[]) {
      const release = await createRelease(desk.editor, { name })
      for (const page of pages) await pin(release, page)
      return release
    },

    /** Saves a new body in a release, or in the draft. A function gets the body that is there. */
    async write(page: Named, release: Named | undefined, body: string | ((body: string) => string), by = desk.editor) {
      const { versionId, locales } = await read(page, release, by)
      const en = { ...locales.en!, body: typeof body === 'string' ? body : body(locales.en!.body) }
      return saveDocument(by, {
        documentId: page.id,
        release: release?.id,
        expectedVersionId: versionId,
        locales: { en },
      })
    },

    async merge(page: Named, release?: Named, by = desk.editor) {
      const { versionId } = await read(page, release, by)
      return mergeDocument(by, { documentId: page.id, release: release?.id, expectedVersionId: versionId })
    },

    /** Schedules a release so many milliseconds from now, or for an instant. */
    async schedule(release: Named, when: number | string = HOUR, by = desk.editor) {
      const publishAt = typeof when === 'string' ? when : await desk.fromNow(when)
      return scheduleRelease(by, { ...(await shown(release)), publishAt })
    },
    confirm: async (release: Named, by = desk.editor) => confirmRelease(by, await shown(release)),
    publish: async (release: Named, by = desk.editor) => publishRelease(by, await shown(release)),
    split: async (release: Named, by = desk.editor) => splitRelease(by, await shown(release)),
    cancel: async (release: Named, by = desk.editor) => cancelRelease(by, await shown(release)),

    /** The body that readers get, or null. */
    async liveBody({ id }: Named) {
      const live = await desk.db.client.livePage.findUnique({ where: { documentId: id } })
      return live && (await readVersion(desk.db.client, id, live.versionId)).locales.en!.body
    },
  }
}
