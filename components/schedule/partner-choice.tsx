import type { ReactNode } from 'react'
import { Checkbox } from '@/components/ui/checkbox'
import { Options, Select } from '@/components/ui/input'
import { plural, quoted } from '@/lib/platform/words'
import type { TakedownPartner } from '@/lib/publishing/releases/takedown-partners'

export function keyOfPartner({ partner }: TakedownPartner): string {
  return partner.releaseId ?? partner.documentId ?? 'slot'
}

function nameOf({ partner, name, pages }: TakedownPartner): string {
  if (name === null) return `all ${plural(pages, 'publication')} of the slot`
  return partner.releaseId ? `the release ${quoted(name)}` : quoted(name)
}

interface PartnerChoiceProps {
  partners: TakedownPartner[]
  chosen: TakedownPartner
  isTied: boolean
  onTie: (isTied: boolean) => void
  onChoose: (key: string) => void
}

/** Offers to tie a takedown to what goes out at its instant. */
export function PartnerChoice({ partners, chosen, isTied, onTie, onChoose }: PartnerChoiceProps): ReactNode {
  const tie = chosen.partner.releaseId ? `It joins ${nameOf(chosen)}` : `It becomes one release with ${nameOf(chosen)}`
  return (
    <div className="flex flex-col gap-1.5">
      <Checkbox checked={isTied} onChange={(event) => onTie(event.target.checked)} className="gap-2.5">
        <span className="font-medium">All or nothing</span>
        <span className="block wrap-anywhere text-muted">
          {isTied
            ? `${tie}, so the page stays up if that is held.`
            : 'The page comes down even if the rest of the slot is held.'}
        </span>
      </Checkbox>
      {isTied && partners.length > 1 && (
        <Select
          aria-label="What replaces the page"
          value={keyOfPartner(chosen)}
          onChange={(event) => onChoose(event.target.value)}
          className="ml-6.5 sm:max-w-sm"
        >
          <Options of={partners.map((each) => [keyOfPartner(each), `With ${nameOf(each)}`])} />
        </Select>
      )}
    </div>
  )
}
