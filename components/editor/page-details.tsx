import { ImagePlus, X } from 'lucide-react'
import { useId, useState, type ReactNode, type SyntheticEvent } from 'react'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { Button } from '@/components/ui/button'
import { Options, Select } from '@/components/ui/input'
import { may } from '@/lib/identity/access/permissions'
import { plural } from '@/lib/platform/words'
import { DetailField } from './detail-field'
import { trackUpload } from './uploads'
import { useEditorText } from './use-editor-text'
import { filesOf, pickImages, useImageUpload } from './use-image-upload'

/** The fields that every locale shares, and the extra fields that programs have given the shown locale. */
export function PageDetails(): ReactNode {
  const desk = useDesk()
  const { document, content, locale, collection, set, edit, change, mayEdit, correcting } = useEditorText()
  const sets = useDeskQuery('listSets', {}, { enabled: mayEdit, refetchInterval: false }).data ?? []
  const [collectionId, setsId] = [useId(), useId()]
  const choices = desk.collections.filter((each) => may(desk, 'create', each))
  const fields = content.locales[locale]?.fields ?? {}

  return (
    <div className="my-5 grid grid-cols-[5.25rem_minmax(0,1fr)] items-baseline gap-y-0.5">
      {!document && choices.length > 1 && (
        <>
          <label htmlFor={collectionId} className="text-muted">
            Collection
          </label>
          <Select
            id={collectionId}
            value={collection.path}
            onChange={({ target }) => change((draft) => ({ ...draft, collection: target.value }))}
            className="*:first:h-7 *:first:border-transparent *:first:pl-2 *:first:shadow-none *:first:hover:bg-hover"
          >
            <Options of={choices.map(({ path, name }) => [path, name])} />
          </Select>
        </>
      )}
      <DetailField
        label="Path"
        field="path"
        placeholder="Made from the title"
        spellCheck={false}
        autoCapitalize="none"
        fixed={correcting}
        value={content.path}
        onValue={(path) => edit((latest) => ({ ...latest, path }))}
      />
      <DetailField
        label="Byline"
        field="byline"
        placeholder="Who wrote it"
        value={content.byline ?? ''}
        onValue={(byline) => edit((latest) => ({ ...latest, byline }))}
      />
      {!correcting && (
        <DetailField
          label="Set"
          field="set"
          placeholder="Pages that go live together"
          list={setsId}
          value={set}
          onValue={(name) => change((draft) => ({ ...draft, set: name }))}
        />
      )}
      <datalist id={setsId}>
        {sets.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <LeadImage />
      {Object.keys(fields).length > 0 && (
        <>
          <span className="text-muted">Extra fields</span>
          <details className="px-2 py-1">
            <summary className="cursor-pointer rounded-sm text-muted">
              {plural(Object.keys(fields).length, 'field')}, kept with every save
            </summary>
            <pre className="mt-1 text-xs wrap-anywhere whitespace-pre-wrap">{JSON.stringify(fields, null, 2)}</pre>
          </details>
        </>
      )}
    </div>
  )
}

function LeadImage(): ReactNode {
  const { content, edit, mayEdit } = useEditorText()
  const upload = useImageUpload()
  const [uploading, setUploading] = useState(false)
  const put = (leadImage: string | null): void => edit((latest) => ({ ...latest, leadImage }))

  function take([file]: File[], event?: SyntheticEvent): void {
    if (!file) return
    event?.preventDefault()
    if (!mayEdit) return
    setUploading(true)
    const placed = upload(file).then((url) => {
      setUploading(false)
      if (url) put(url)
      return url !== null
    })
    trackUpload(placed)
  }

  const look = { variant: 'ghost', size: 'icon', className: 'size-7' } as const
  return (
    <DetailField
      label="Lead image"
      field="leadImage"
      placeholder="Drop or paste an image, or its address"
      spellCheck={false}
      value={content.leadImage ?? ''}
      onValue={put}
      onPaste={(event) => take(filesOf(event.clipboardData), event)}
      onDrop={(event) => take(filesOf(event.dataTransfer), event)}
    >
      {mayEdit && content.leadImage && (
        <Button {...look} aria-label="Remove the lead image" onClick={() => put(null)}>
          <X />
        </Button>
      )}
      {mayEdit && (
        <Button
          {...look}
          aria-label="Choose a lead image"
          pending={uploading}
          onClick={() => pickImages({ multiple: false }, take)}
        >
          <ImagePlus />
        </Button>
      )}
    </DetailField>
  )
}
