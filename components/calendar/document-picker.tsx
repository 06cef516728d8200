import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { useDebounced } from '@/components/list/filters'
import { Combobox } from '@/components/ui/combobox'
import type { DeliverableView } from '@/lib/planning/list-deliverables'
import { mayPlan } from '@/lib/planning/may-plan'

const SHOWN = 20
const NONE = { value: 'none', label: 'No document' }

type Chosen = DeliverableView['document']

/** Chooses a deliverable's document. It searches on the server, and starts with those edited last. */
export function DocumentPicker({
  chosen,
  onChange,
  ...rest
}: {
  chosen: Chosen
  onChange: (chosen: Chosen) => void
}): ReactNode {
  const desk = useDesk()
  const [search, setSearch] = useState('')
  const q = useDebounced(search) || undefined
  const { data } = useDeskQuery('listDocuments', { q, limit: SHOWN }, { refetchInterval: false })
  const documents = data?.items.filter(({ collection }) => mayPlan(desk, collection)) ?? []
  const options = documents.map(({ id, title, collection }) => ({ value: id, label: title, detail: collection }))
  return (
    <Combobox
      {...rest}
      value={chosen?.id ?? NONE.value}
      options={search ? options : [NONE, ...options]}
      searchLabel="Search titles and paths"
      onSearch={setSearch}
      onChange={(id) => onChange(documents.find((each) => each.id === id) ?? null)}
    >
      <bdi>{chosen?.title ?? NONE.label}</bdi>
    </Combobox>
  )
}
