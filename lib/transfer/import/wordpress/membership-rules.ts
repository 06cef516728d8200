import { quoted } from '@/lib/platform/words'
import { namesRestrictedAudience } from '@/lib/transfer/import/hiding/words'
import type { Element } from '@/lib/transfer/import/html/tree'
import { whyContentGated } from './gated-content'
import { fieldOf, gatingKeyOf, metaOf, type WxrItem } from './item'

/** Plugins that keep their rules in tables or options, which an export leaves out. Only their own items and pages reveal them. */
const PLUGINS: { name: string; type?: RegExp; content?: RegExp }[] = [
  { name: 'WooCommerce Memberships', type: /^wc_(membership_plan|user_membership)$/ },
  { name: 'Paid Memberships Pro', content: /\[pmpro_|<!-- wp:pmpro\// },
  { name: 'Simple Membership', content: /\[swpm_/ },
  { name: 's2Member', content: /\[s2Member-/ },
]

const MEMBERPRESS = 'MemberPress'

/**
 * What the rest of an export says of who could read a post. Call `readItem` and `readTerm` for the whole export before
 * `whyGated`.
 */
export class MembershipRules {
  private plugin: string | undefined
  private readonly memberPress = { hasPlans: false, ids: new Set<string>() }
  private readonly terms = new Map<string, { parent: string; isGated: boolean }>()
  private readonly patterns = new Map<string, string>()

  readItem(node: Element, type: string): void {
    if (fieldOf(node, 'wp:status') === 'trash') return
    const content = type === 'page' || type === 'wp_block' ? fieldOf(node, 'content:encoded') : ''
    this.plugin ??= PLUGINS.find((each) => each.type?.test(type) ?? each.content?.test(content))?.name

    const gated = type === 'wp_block' && whyContentGated(content)
    if (gated) this.patterns.set(fieldOf(node, 'wp:post_id'), gated)
    if (type === 'memberpressproduct') this.memberPress.hasPlans = true
    if (type !== 'memberpressrule') return
    if (metaOf(node, '_mepr_rules_type').startsWith('single_'))
      this.memberPress.ids.add(metaOf(node, '_mepr_rules_content'))
    else this.plugin ??= MEMBERPRESS
  }

  /** Reads a `wp:category`, `wp:tag` or `wp:term`. */
  readTerm(node: Element): void {
    const either = (...names: string[]): string => names.map((name) => fieldOf(node, name)).find(Boolean) ?? ''
    const taxonomy = either('wp:term_taxonomy') || (node.name === 'wp:tag' ? 'post_tag' : 'category')
    this.terms.set(`${taxonomy} ${either('wp:category_nicename', 'wp:tag_slug', 'wp:term_slug')}`, {
      parent: `${taxonomy} ${either('wp:category_parent', 'wp:term_parent')}`,
      isGated: gatingKeyOf(node, 'wp:termmeta') !== undefined,
    })
  }

  whyGated({ id, terms, patternIds }: WxrItem): string | undefined {
    const { hasPlans, ids } = this.memberPress
    if (ids.has(id)) return `A rule of ${MEMBERPRESS} keeps it for members.`
    const term = terms.find(({ key, name }) => namesRestrictedAudience(name) || this.isGatedTerm(key))
    if (term) return `It is filed under ${quoted(term.name)}, which may be for some readers only.`
    const plugin = this.plugin ?? (hasPlans && ids.size === 0 ? MEMBERPRESS : undefined)
    if (plugin) return `The site uses ${plugin}, and the export does not tell which posts are for members only.`
    return patternIds.map((each) => this.patterns.get(each)).find(Boolean)
  }

  private isGatedTerm(key: string): boolean {
    const seen = new Set<string>()
    for (let term, at = key; !seen.has(at) && (term = this.terms.get(at)); at = term.parent) {
      if (term.isGated) return true
      seen.add(at)
    }
    return false
  }
}
