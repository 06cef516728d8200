'use client'

import { FolderOpen, Pencil, Plus, Trash2 } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { QueryState } from '@/components/data/query-state'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { MenuItem } from '@/components/ui/menu'
import { Cell, HeadCell, Row } from '@/components/ui/table'
import type { Preloaded } from '@/lib/api/desk'
import type { SizedCollection } from '@/lib/editing/collections/list-collection-sizes'
import { plural } from '@/lib/platform/words'
import { DeleteCollectionDialog, EditCollectionDialog, NewCollectionDialog } from './collection-dialogs'
import { REVIEW_RULES, ruleOf } from './review-rules'
import { SettingsSection } from './settings-section'
import { MenuCell, MenuHeadCell, SettingsTable } from './settings-table'

const HEAD = (
  <>
    <HeadCell>Collection</HeadCell>
    <HeadCell className="w-44 max-sm:hidden">Review rule</HeadCell>
    <HeadCell className="w-28 text-right max-sm:hidden">Documents</HeadCell>
    <MenuHeadCell />
  </>
)

type Open = { dialog: 'new' } | { dialog: 'edit' | 'delete'; collection: SizedCollection }

export function Collections({ first }: { first?: Preloaded<'listCollectionSizes'> }): ReactNode {
  const query = useDeskQuery('listCollectionSizes', {}, { first })
  const [open, setOpen] = useState<Open | null>(null)
  const close = (): void => setOpen(null)
  return (
    <SettingsSection
      title="Collections"
      description="Each groups documents under one address, and says how much review they need before they go out."
      actions={
        <Button variant="primary" onClick={() => setOpen({ dialog: 'new' })}>
          <Plus />
          New collection
        </Button>
      }
    >
      <QueryState query={query}>
        {(collections) =>
          collections.length === 0 ? (
            <EmptyState icon={FolderOpen} title="No collections yet">
              Every document belongs to one, such as News or Guides.
            </EmptyState>
          ) : (
            <SettingsTable label="Collections" head={HEAD}>
              {collections.map((collection) => (
                <CollectionRow key={collection.id} collection={collection} onOpen={setOpen} />
              ))}
            </SettingsTable>
          )
        }
      </QueryState>
      {open?.dialog === 'new' && <NewCollectionDialog onClose={close} />}
      {open?.dialog === 'edit' && <EditCollectionDialog onClose={close} collection={open.collection} />}
      {open?.dialog === 'delete' && <DeleteCollectionDialog onClose={close} collection={open.collection} />}
    </SettingsSection>
  )
}

function CollectionRow({
  collection,
  onOpen,
}: {
  collection: SizedCollection
  onOpen: (open: Open) => void
}): ReactNode {
  const { name, path, documents } = collection
  const { label } = REVIEW_RULES[ruleOf(collection)]
  const edit = (): void => onOpen({ dialog: 'edit', collection })
  return (
    <Row>
      <Cell className="py-2">
        <button
          type="button"
          aria-haspopup="dialog"
          onClick={edit}
          className="block max-w-full cursor-pointer truncate rounded-sm font-medium hover:underline"
        >
          <bdi>{name}</bdi>
        </button>
        <p className="truncate text-xs text-faint">/{path}</p>
        <p className="text-xs text-faint sm:hidden">
          {label}
          {collection.requireSecondApprover && ', second approver'}
          {documents !== null && ` · ${plural(documents, 'document')}`}
        </p>
      </Cell>
      <Cell className="text-muted max-sm:hidden">
        {label}
        {collection.requireSecondApprover && <span className="block text-xs text-faint">Second approver</span>}
      </Cell>
      <Cell className="text-right text-muted tabular-nums max-sm:hidden">
        {documents?.toLocaleString('en') ?? 'Hidden'}
      </Cell>
      <MenuCell about={name}>
        <MenuItem icon={Pencil} onSelect={edit}>
          Edit
        </MenuItem>
        <MenuItem
          icon={Trash2}
          destructive
          unavailable={Boolean(documents) && `It still holds ${plural(documents ?? 0, 'document')}.`}
          onSelect={() => onOpen({ dialog: 'delete', collection })}
        >
          Delete
        </MenuItem>
      </MenuCell>
    </Row>
  )
}
