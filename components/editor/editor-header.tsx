import { History } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { ShareButton } from '@/components/preview/share-button'
import { Button } from '@/components/ui/button'
import { PageHeader } from '@/components/ui/page-layout'
import { useShortcutLabel } from '@/components/ui/shortcuts'
import { whyNotOffered } from '@/lib/publishing/schedules/obstacles'
import { offersFor } from '@/lib/publishing/schedules/situation'
import { MoreMenu } from './more-menu'
import { OFFER_LABELS, publishNowLabel } from './offers'
import { StatusMenu } from './status-menu'
import { useUploads } from './uploads'
import { useFlow } from './use-flow'
import { useSession } from './use-session'

export function EditorHeader(): ReactNode {
  const { workspace } = useDesk()
  const { document, schedule, correction, draft, content, locales, collection, can, mayEdit, gone, saving } =
    useSession()
  const flow = useFlow()
  const shortcut = useShortcutLabel()

  const unsaved = useUploads().pending > 0 || Boolean(draft)
  const offers = can('publish') && !gone ? offersFor(schedule) : []
  // Unsaved text will be a draft, whatever the saved version is.
  const settled = !unsaved && (document?.status === 'published' || document?.status === 'archived')
  const obstacle = whyNotOffered(collection, correction, settled ? document.status : 'approved')
  const title = content.locales[locales[0] ?? '']?.title.trim()

  const actions = (
    <>
      <span role="status" className="px-1 text-faint max-sm:sr-only">
        {mayEdit ? (unsaved ? 'Unsaved changes' : document && 'Saved') : 'Read-only'}
      </span>
      {mayEdit && (
        <Button
          variant={draft && !offers.includes('schedule') ? 'primary' : 'secondary'}
          pending={saving || flow.waiting === 'save'}
          unavailable={document && !unsaved && 'There are no changes to save.'}
          hint={shortcut('Mod-s')}
          aria-keyshortcuts="Control+S Meta+S"
          onClick={flow.requestSave}
        >
          {gone ? 'Save as new' : 'Save'}
        </Button>
      )}
      {(['publish_now', 'schedule'] as const).map(
        (offer) =>
          offers.includes(offer) && (
            <Button
              key={offer}
              variant={offer === 'schedule' ? 'primary' : 'secondary'}
              unavailable={obstacle}
              onClick={() => flow.begin(offer)}
            >
              {offer === 'publish_now' ? publishNowLabel(collection) : OFFER_LABELS[offer]}
            </Button>
          ),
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
          <StatusMenu document={document} />
          <span className="ml-auto flex">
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
