import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk, type Desk } from '@/components/data/desk'
import { Button, ButtonLink } from '@/components/ui/button'
import { Menu, MenuLabel, MenuLink } from '@/components/ui/menu'
import type { Collection } from '@/lib/identity/access/context'
import { may } from '@/lib/identity/access/permissions'

interface NewDocumentProps {
  /** The collection that the list is narrowed to. */
  collection: string | null
  set?: string | null
  label: string
}

export function creatableCollections(desk: Desk, path: string | null): Collection[] {
  return desk.collections.filter((each) => (!path || each.path === path) && may(desk, 'create', each))
}

/** Leads to the editor, asking for the collection only if there is a choice. */
export function NewDocument({ collection, set, label }: NewDocumentProps): ReactNode {
  const desk = useDesk()
  const choices = creatableCollections(desk, collection)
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
