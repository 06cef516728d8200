import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { useDebounced } from '@/components/list/filters'
import { PagedList } from '@/components/list/paged-list'
import { MenuCell, MenuHeadCell } from '@/components/settings/settings-table'
import { Avatar } from '@/components/ui/avatar'
import { Badge } from '@/components/ui/badge'
import { SearchInput } from '@/components/ui/input'
import { Cell, HeadCell, Row, Table } from '@/components/ui/table'
import type { OutputOf, Preloaded } from '@/lib/api/desk'
import { LIMITS } from '@/lib/platform/limits'
import { FILTERS, inputOf } from './filters'

type Person<Name extends 'listMembers' | 'listUsers'> = OutputOf<Name>['items'][number]

interface PeopleListProps<Name extends 'listMembers' | 'listUsers'> {
  name: Name
  first: Preloaded<Name> | undefined
  label: string
  noun: string
  /** The second column, which moves under the email on a phone. */
  detail: { heading: string; of: (person: Person<Name>) => ReactNode }
  menu: (person: Person<Name>) => ReactNode
}

/** A searchable, paged table of people, each with a menu. */
export function PeopleList<Name extends 'listMembers' | 'listUsers'>(props: PeopleListProps<Name>): ReactNode {
  const { name, first, label, noun, detail, menu } = props
  const { viewer } = useDesk()
  const [{ q, cursor }, setFilters] = useQueryStates(FILTERS)
  const query = useDeskQuery<'listMembers' | 'listUsers'>(name, inputOf({ q: useDebounced(q), cursor }), { first })
  const head = (
    <>
      <HeadCell>Name</HeadCell>
      <HeadCell className="w-1/3 max-sm:hidden">{detail.heading}</HeadCell>
      <MenuHeadCell />
    </>
  )

  const row = (person: Person<Name>): ReactNode => (
    <Row key={person.id}>
      <Cell className="py-2">
        <div className="flex items-center gap-3">
          <Avatar name={person.name} className="size-8 text-sm" />
          <div className="min-w-0">
            <p className="flex items-center gap-x-2 max-sm:flex-wrap">
              <span dir="auto" className="truncate font-medium">
                {person.name}
              </span>
              {person.id === viewer.id && <Badge>You</Badge>}
              {person.isSiteAdmin && <Badge tone="accent">Site administrator</Badge>}
            </p>
            <p className="truncate text-muted">{person.email}</p>
            <div className="text-xs text-faint sm:hidden">{detail.of(person)}</div>
          </div>
        </div>
      </Cell>
      <Cell className="max-sm:hidden">{detail.of(person)}</Cell>
      <MenuCell about={person.name}>{menu(person)}</MenuCell>
    </Row>
  )

  return (
    <div className="flex flex-col rounded-xl border bg-raised shadow-control">
      <div className="border-b px-4 py-2.5 md:px-6">
        <SearchInput
          aria-label={`Search ${noun}s`}
          placeholder="Search names and emails"
          maxLength={LIMITS.emailLength}
          value={q}
          onChange={(event) => void setFilters({ q: event.target.value, cursor: null })}
          className="sm:w-64"
        />
      </div>
      <PagedList<Person<Name>>
        query={query}
        noun={noun}
        cursor={cursor}
        onCursor={(next) => void setFilters({ cursor: next })}
        onClearFilters={q !== '' && (() => void setFilters(null))}
        empty={<p className="p-6 text-center text-muted">Nobody is here yet.</p>}
      >
        {(people) => (
          <Table label={label} head={head} busy={query.isPlaceholderData}>
            {people.map(row)}
          </Table>
        )}
      </PagedList>
    </div>
  )
}
