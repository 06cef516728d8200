import { FileLock } from 'lucide-react'
import type { Metadata } from 'next'
import { createLoader, parseAsString } from 'nuqs/server'
import type { ReactNode } from 'react'
import { enterDeskPage, type ScreenProps } from '@/app/desk'
import { NewEditor } from '@/components/editor/new-editor'
import { EmptyState } from '@/components/ui/empty-state'
import { may } from '@/lib/identity/access/permissions'

export const metadata: Metadata = { title: 'New document' }

const loadStart = createLoader({ collection: parseAsString, set: parseAsString.withDefault('') })

export default async function NewDocumentPage({ params, searchParams }: ScreenProps): Promise<ReactNode> {
  const ctx = await enterDeskPage((await params).ws)
  const start = await loadStart(searchParams)
  const choices = ctx.collections.filter((each) => may(ctx, 'create', each) && may(ctx, 'read', each))
  const collection = choices.find(({ path }) => path === start.collection) ?? choices[0]
  if (!collection) {
    return (
      <EmptyState icon={FileLock} title="You cannot create documents here">
        There is no collection in which you may write. Ask an admin for access.
      </EmptyState>
    )
  }
  return <NewEditor collection={collection} set={start.set} />
}
