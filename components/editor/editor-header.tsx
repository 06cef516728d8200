import { History } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { ShareButton } from '@/components/preview/share-dialog'
import { releaseHref } from '@/components/releases/addresses'
import { publishNowLabel, useWaitsFor } from '@/components/schedule/waits-for'
import { Button, ButtonLink } from '@/components/ui/button'
import { PageHeader } from '@/components/ui/page-layout'
import { useShortcutLabel } from '@/components/ui/shortcuts'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { StopStanding } from '@/lib/editing/documents/stop-standing'
import { quoted } from '@/lib/platform/words'
import { whyBlocked } from '@/lib/publishing/schedules/obstacles'
import { MoreMenu } from './more-menu'
import { ReleaseMenu } from './release-menu'
import { StatusMenu } from './status-menu'
import { usePendingUploads } from './uploads'
import { useEditorFlow } from './use-flow'
import { useEditorSession } from './use-session'

export function EditorHeader(): ReactNode {
  const { workspace } = useDesk()
  const {
    document,
    schedule,
    takedown,
    correction,
    draft,
    content,
    locales,
    collection,
    can,
    mayEdit,
    gone,
    saving,
    stop,
    timeline,
  } = useEditorSession()
  const flow = useEditorFlow()
  const waits = useWaitsFor(collection)
  const shortcut = useShortcutLabel()

  const unsaved = usePendingUploads().pending > 0 || Boolean(draft)
  const offersToPublish = can('publish') && !gone && !schedule && !stop
  const release = gone ? null : stop?.release
  // Unsaved text will be a draft, whatever the saved version is. Whoever may publish may approve a draft on the way.
  const settled = !unsaved && (document?.status === 'published' || document?.status === 'archived')
  const obstacle = whyBlocked(settled ? document.status : 'approved', collection, {
    correct: correction,
    unpublish: takedown,
  })
  const title = content.locales[locales[0] ?? '']?.title.trim()

  const actions = (
    <>
      <span role="status" className="px-1 text-faint max-sm:sr-only">
        {mayEdit ? (unsaved ? 'Unsaved changes' : document && 'Saved') : 'Read-only'}
      </span>
      {mayEdit && (
        <Button
          variant={draft && !offersToPublish ? 'primary' : 'secondary'}
          pending={saving || flow.waiting === 'save'}
          unavailable={document && !unsaved && 'There are no changes to save.'}
          hint={shortcut('Mod-s')}
          aria-keyshortcuts="Control+S Meta+S"
          onClick={flow.requestSave}
        >
          <span className="max-w-56 truncate">{gone ? 'Save as new' : saveLabel(stop, document)}</span>
        </Button>
      )}
      {release && (
        <ButtonLink variant={draft ? 'secondary' : 'primary'} href={releaseHref(workspace.slug, release.id)}>
          Open release
        </ButtonLink>
      )}
      {offersToPublish && (
        <>
          <Button unavailable={obstacle} onClick={() => flow.begin('publish_now')}>
            {publishNowLabel(waits)}
          </Button>
          <Button variant="primary" unavailable={obstacle} onClick={() => flow.begin('schedule')}>
            Schedule publication
          </Button>
        </>
      )}
    </>
  )

  return (
    <PageHeader
      parent={{ label: collection.name, href: `/w/${workspace.slug}/documents?collection=${collection.path}` }}
      title={title || (document ? 'Untitled' : 'New document')}
      actions={actions}
    >
      {document && !gone && (
        <>
          {(!stop || timeline.some(({ id, versionId }) => id === stop.id && versionId)) && (
            <StatusMenu document={document} />
          )}
          <span className="ml-auto flex">
            <ReleaseMenu document={document} />
            <ShareButton
              document={document}
              collection={collection}
              scheduledVersionId={schedule?.versionId}
              unsaved={unsaved}
            />
            <Button variant="ghost" size="icon" aria-label="History" onClick={() => flow.open('history')}>
              <History />
            </Button>
            <MoreMenu document={document} />
          </span>
        </>
      )}
    </PageHeader>
  )
}

function saveLabel(stop: StopStanding | null, document: DocumentView | null): string {
  if (stop?.release) return `Save in ${quoted(stop.release.name)}`
  if (stop) return stop.id === 'correct' ? 'Save correction' : 'Save scheduled version'
  return document?.releases.length ? 'Save draft' : 'Save'
}
