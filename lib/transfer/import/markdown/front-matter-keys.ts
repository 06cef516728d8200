import { Refusal } from '@/lib/platform/refusal'
import { quoted } from '@/lib/platform/words'
import { yesOrNo } from '@/lib/transfer/import/hiding/words'

/** A page's front matter, whose keys are found in any letter case. The keys that nothing takes become its fields. */
export class FrontMatterKeys {
  private readonly left: Map<string, unknown>
  private readonly spellings: Map<string, string>

  constructor(keys: Record<string, unknown>) {
    this.left = new Map(Object.entries(keys))
    this.spellings = new Map(Object.keys(keys).map((key) => [key.toLowerCase(), key]))
  }

  /** Finds the first of these keys that has a value, and leaves it as a field. */
  find(...names: string[]): { key: string; value: unknown } | undefined {
    return names
      .map((name) => this.spellings.get(name.toLowerCase()) ?? name)
      .map((key) => ({ key, value: this.left.get(key) ?? '' }))
      .find(({ value }) => value !== '')
  }

  drop(key: string): void {
    this.left.delete(key)
  }

  /** Takes the first of these keys whose value is text and `fits`. A list of authors, say, stays a field. */
  takeText(names: string[], fits: (text: string) => boolean = () => true): string | undefined {
    for (const name of names) {
      const { key = name, value } = this.find(name) ?? {}
      const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : ''
      if (!text || !fits(text)) continue
      this.drop(key)
      return text
    }
    return undefined
  }

  /** Takes a yes or no. Any other value is refused, since a guess could publish a draft. */
  takeFlag(name: string): boolean | undefined {
    const found = this.find(name)
    if (!found) return undefined
    const flag = yesOrNo(found.value)
    if (flag === undefined) {
      throw new Refusal('VALIDATION', `${found.key}: Write true or false, not ${quoted(JSON.stringify(found.value))}.`)
    }
    this.drop(found.key)
    return flag
  }

  get fields(): Record<string, unknown> {
    return Object.fromEntries(this.left)
  }
}
