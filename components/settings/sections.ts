import type { Desk } from '@/components/data/desk'
import { holds } from '@/lib/access/abilities'

type Holder = Pick<Desk, 'abilities'>

export interface Section {
  /** Under /w/{ws}/settings/. */
  path: string
  label: string
  /** Who is offered it. Default: every member. */
  offered?: (holder: Holder) => boolean
}

/** The navigation of Settings, in order. */
const SECTIONS: Section[] = []

export function manages({ abilities }: Holder): boolean {
  return holds(abilities, 'workspace.manage')
}

export function sectionsOffered(holder: Holder): Section[] {
  return SECTIONS.filter(({ offered }) => offered?.(holder) ?? true)
}
