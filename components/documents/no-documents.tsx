import { FileText, FolderLock } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { mayImportAnywhere } from '@/lib/transfer/import/may-import'
import { creatableCollections, NewDocument } from './new-document'

interface NoDocumentsProps {
  /** The collection that the list is narrowed to. */
  collection: string | null
  /** More buttons, shown beside the one that starts a first document. */
  children: ReactNode
}

export function NoDocuments({ collection, children }: NoDocumentsProps): ReactNode {
  const desk = useDesk()
  const toImport = (label: string): ReactNode =>
    mayImportAnywhere(desk) && <ButtonLink href={`/w/${desk.workspace.slug}/import`}>{label}</ButtonLink>
  if (desk.collections.length === 0) {
    return (
      <EmptyState icon={FolderLock} title="No collections to show" action={toImport('Import a Presstime export')}>
        Documents live in collections, and there is none here that you may read. An admin can add one, or give you
        access.
      </EmptyState>
    )
  }
  if (creatableCollections(desk, collection).length === 0) {
    return (
      <EmptyState icon={FileText} title="No documents yet">
        What your colleagues write will appear here.
      </EmptyState>
    )
  }
  const action = (
    <>
      <NewDocument collection={collection} label="Write the first document" />
      {children}
      {toImport('Import a site or a calendar')}
    </>
  )
  return (
    <EmptyState icon={FileText} title="No documents yet" action={action}>
      {mayPublishAnywhere(desk)
        ? 'Write a page, pick its time and walk away. The version that you schedule is the one that goes out.'
        : 'Write a draft, and someone who may publish will schedule it.'}
    </EmptyState>
  )
}
