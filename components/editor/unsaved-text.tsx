import { useRouter } from 'next/navigation'
import { useSyncExternalStore, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { localeName } from '@/components/diff/locale-name'
import { Button, ButtonLink } from '@/components/ui/button'
import type { Content } from '@/lib/content/documents/content'
import { may } from '@/lib/identity/access/permissions'
import {
  draftKey,
  draftPlaceOf,
  listDraftKeys,
  moveToNewDocument,
  subscribeToDrafts,
  type DraftPlace,
} from './draft-store'
import { discardWithUndo } from './offer-undo'
import { addressOf } from './stop-address'
import { useStoredDraft } from './use-draft'

const KINDS = { new: 'A new document', edit: 'Changes to a document', correction: 'A correction to a live page' }

function kindOf(place: DraftPlace): string {
  if (place.kind === 'edit' && place.release) return 'Changes to a release’s version'
  return place.kind === 'edit' && place.schedule ? 'Changes to a pending version' : KINDS[place.kind]
}

/** The places in this workspace for which this browser stores unsaved text of the viewer's. */
export function useUnsavedPlaces(): DraftPlace[] {
  const desk = useDesk()
  // Joined, so that the snapshot stays equal for as long as the list does.
  const keys = useSyncExternalStore(
    subscribeToDrafts,
    () => listDraftKeys(desk).join(' '),
    () => '',
  )
  return keys ? keys.split(' ').map((key) => draftPlaceOf(desk, key)) : []
}

export function titleOf({ locales }: Content): string {
  return Object.values(locales).find(({ title }) => title.trim())?.title ?? 'Untitled'
}

interface UnsavedListProps {
  places: DraftPlace[]
  /** Whether the text can no longer be saved where it was typed. */
  isStranded?: (place: DraftPlace) => boolean
}

/** Lists unsaved texts in full, each with a link to its editor. */
export function UnsavedList({ places, isStranded }: UnsavedListProps): ReactNode {
  const desk = useDesk()
  return (
    <ul className="flex flex-col gap-5">
      {places.map((place) => (
        <UnsavedText key={draftKey(desk, place)} place={place} stranded={isStranded?.(place) ?? false} />
      ))}
    </ul>
  )
}

function UnsavedText({ place, stranded }: { place: DraftPlace; stranded: boolean }): ReactNode {
  const desk = useDesk()
  const { slug } = desk.workspace
  const router = useRouter()
  const key = draftKey(desk, place)
  const { draft } = useStoredDraft(key)
  if (!draft) return null

  const title = titleOf(draft.content)
  const collection = desk.collections.find(({ path }) => path === draft.collection)
  const mayCreate = desk.collections.some((each) => may(desk, 'create', each))
  return (
    <li className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <div className="min-w-0 grow basis-48">
          <h3 dir="auto" className="truncate font-semibold">
            {title}
          </h3>
          <p className="text-xs text-muted">
            {kindOf(place)}
            {collection && ` in ${collection.name}`}
          </p>
        </div>
        <Button size="sm" variant="ghost" onClick={() => discardWithUndo(desk, key)}>
          Discard
        </Button>
        {stranded || (place.kind === 'new' && !mayCreate) ? (
          <Button
            size="sm"
            unavailable={!mayCreate && 'You may not create documents here. Copy the text instead.'}
            onClick={() => router.push(addressOf(slug, moveToNewDocument(desk, key)))}
          >
            Continue as a new document
          </Button>
        ) : (
          <ButtonLink size="sm" href={addressOf(slug, place)}>
            Open
          </ButtonLink>
        )}
      </div>
      <textarea
        readOnly
        dir="auto"
        aria-label={`Unsaved text of ${title}`}
        value={plainTextOf(draft.content)}
        className="field-sizing-content max-h-56 w-full resize-none rounded-lg border bg-ground/50 px-3 py-2 wrap-anywhere"
      />
    </li>
  )
}

function plainTextOf({ locales, byline }: Content): string {
  const entries = Object.entries(locales)
  const parts = entries.flatMap(([tag, { title, summary, body }]) => [
    entries.length > 1 && `[${localeName(tag)}]`,
    title,
    summary,
    body,
  ])
  return [...parts, byline].filter(Boolean).join('\n\n')
}
