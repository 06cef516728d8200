'use client'

import { FileText, FolderLock, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk, type Desk } from '@/components/data/desk'
import { Button, ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Menu, MenuLabel, MenuLink } from '@/components/ui/menu'
import type { Collection } from '@/lib/access/context'
import { may, publishesAnywhere } from '@/lib/access/permissions'
import { mayImportAnywhere } from '@/lib/import/may-import'

interface Place {
  /** The collection that the list is narrowed to. */
  collection: string | null
  set?: string | null
}

export function creatable(desk: Desk, path: string | null): Collection[] {
  return desk.collections.filter((each) => (!path || each.path === path) && may(desk, 'create', each))
}

/** Leads to the editor, asking for the collection only if there is a choice. */
export function NewDocument({ collection, set, label }: Place & { label: string }): ReactNode {
  const desk = useDesk()
  const choices = creatable(desk, collection)
  const hrefOf = ({ path }: Collection): string =>
    `/w/${desk.workspace.slug}/documents/new?${new URLSearchParams({ collection: path, ...(set && { set }) })}`
  const content = (
    <>
      <Plus />
      {label}
    </>
  )

  if (!choices[0])
    return <Button unavailable="You may not create documents here. Ask an admin for access.">{content}</Button>
  if (choices.length === 1) {
    return (
      <ButtonLink variant="primary" href={hrefOf(choices[0])}>
        {content}
      </ButtonLink>
    )
  }
  return (
    <Menu trigger={<Button variant="primary">{content}</Button>}>
      <MenuLabel>In which collection?</MenuLabel>
      {choices.map((each) => (
        <MenuLink key={each.id} href={hrefOf(each)}>
          {each.name}
        </MenuLink>
      ))}
    </Menu>
  )
}

/** Its children are offered beside writing a first post. */
export function NoDocuments({ collection, children }: Place & { children: ReactNode }): ReactNode {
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
  if (creatable(desk, collection).length === 0) {
    return (
      <EmptyState icon={FileText} title="No documents yet">
        What your colleagues write will appear here.
      </EmptyState>
    )
  }
  const action = (
    <>
      <NewDocument collection={collection} label="Write the first post" />
      {children}
      {toImport('Import a site or a calendar')}
    </>
  )
  return (
    <EmptyState icon={FileText} title="No documents yet" action={action}>
      {publishesAnywhere(desk)
        ? 'Write a post, pick its time and walk away. The version that you schedule is the one that goes out.'
        : 'Write a draft, and someone who may publish will schedule it.'}
    </EmptyState>
  )
}
