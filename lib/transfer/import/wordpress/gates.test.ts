import { expect, test } from 'vitest'
import { pageOf, readWith } from '@/test/blog'
import { wxr, type WxrItem } from '@/test/wxr'
import { readWxr } from './read-wxr'

const intentsOf = async (items: WxrItem[], channel = '') =>
  (await readWith(readWxr, wxr(items).replace('</channel>', `${channel}</channel>`))).entries.map(
    (it) => pageOf(it).intent,
  )
const fatesOf = async (items: WxrItem[], channel?: string) => (await intentsOf(items, channel)).map(({ to }) => to)

const block = (name: string, settings = '') => `<!-- wp:${name} ${settings} --><p>Text.</p><!-- /wp:${name} -->`
const HIDDEN_BLOCK = block('paragraph', '{"metadata":{"blockVisibility":false}}')
const ultimate = (on: number) =>
  `a:2:{s:26:"_um_custom_access_settings";b:${on};s:16:"_um_access_roles";a:1:{s:6:"editor";i:0;}}`

test.each<WxrItem>([
  { body: HIDDEN_BLOCK },
  { body: block('group', '{"blockVisibility":{"hideBlock":true}}') },
  { body: block('group', '{"blockVisibility":{"controlSets":[{"id":1}]}}') },
  { body: block('group', '{"visibilityBlockEnabled":true}') },
  { body: block('premium-content/container') },
  { body: 'Free. <!-- wp:jetpack/paywall /--> Paid.' },
  { body: '[restrict]Paid.[/restrict]' },
  { body: '[s2If current_user_can(access_s2member_level1)]Paid.[/s2If]' },
  { body: '[gold]Paid.[/gold]' },
  { body: '[su_members]Paid.[/su_members]' },
  { body: '[et_pb_text disabled="on"]Old.[/et_pb_text]' },
  { meta: { _is_paid: '1' } },
  { meta: { rcp_subscription_level: 'any' } },
  { meta: { _members_access_role: 'subscriber' } },
  { meta: { _wpmem_block: '2' } },
  { meta: { um_content_restriction: ultimate(1) } },
  { meta: { 'pms-content-restrict-user-status': 'loggedin' } },
  { meta: { s2member_ccaps_req: 'a:1:{i:0;s:4:"gold";}' } },
  { meta: { 'groups-read': '2' } },
  { meta: { 'patreon-level': '5' } },
  { meta: { '_yoast_wpseo_meta-robots-noindex': '1' } },
  { categories: ['Members only'] },
])('a post with %j is a draft, with the reason and its date', async (item) => {
  expect(await intentsOf([item])).toEqual([{ to: 'draft', reason: expect.any(String), publishedAt: expect.any(Date) }])
})

test.each<WxrItem>([
  { body: block('paragraph', '{"metadata":{"blockVisibility":{"viewport":{"mobile":false}}}}') },
  { body: '<!-- wp:loginout /--><!-- wp:jetpack/subscriptions /-->' },
  { body: '[caption]A[/caption] [vc_row][one_half]B[/one_half][/vc_row] [sic] [/sarcasm] [[restrict]] [login_form]' },
  { meta: { _jetpack_newsletter_access: 'everybody', _jetpack_memberships_contains_paid_content: '' } },
  { meta: { rcp_user_level: 'a:1:{i:0;s:3:"all";}', rcp_access_level: 'None', _wpmem_block: '0' } },
  { meta: { um_content_restriction: ultimate(0), _wc_memberships_force_public: 'yes' } },
  { meta: { _edit_lock: '1:1', 'site-post-title-visibility': 'hidden', _genesis_hide_title: '1', accessories: '3' } },
  { meta: { '_yoast_wpseo_meta-robots-noindex': '2' } },
  { categories: ['Private equity'] },
])('a post with %j is public', async (item) => expect(await fatesOf([item])).toEqual(['published']))

test('a post is held back by its pattern, its category, the page above it or a rule that names it', async () => {
  const category = (slug: string, more: string) =>
    `<wp:category><wp:category_nicename>${slug}</wp:category_nicename>${more}</wp:category>`
  const meta = '<wp:meta_key>rcp_restricted_meta</wp:meta_key><wp:meta_value>a:1:{s:9:"paid_only";b:1;}</wp:meta_value>'
  const terms =
    category('club', `<wp:termmeta>${meta}</wp:termmeta>`) +
    category('inner', '<wp:category_parent>club</wp:category_parent>')
  const items = [
    { body: '<!-- wp:block {"ref":90} /-->' },
    { extra: '<category domain="category" nicename="inner">Inner</category>' },
    { type: 'page', parent: 4 },
    { type: 'page', meta: { _members_access_role: 'editor' } },
    { id: 5 },
    { id: 6 },
    { id: 90, type: 'wp_block', body: HIDDEN_BLOCK },
    { type: 'memberpressrule', meta: { _mepr_rules_type: 'single_post', _mepr_rules_content: '5' } },
  ]
  expect(await fatesOf(items, terms)).toEqual([...Array(5).fill('draft'), 'published'])
})

test.each<[string, WxrItem]>([
  ['Paid Memberships Pro', { type: 'page', body: '[pmpro_checkout]' }],
  ['WooCommerce Memberships', { type: 'wc_membership_plan' }],
  ['MemberPress', { type: 'memberpressrule', meta: { _mepr_rules_type: 'all_posts' } }],
])('every post is a draft where %s leaves it in doubt', async (plugin, sign) => {
  expect((await intentsOf([{}, sign]))[0]).toMatchObject({ to: 'draft', reason: expect.stringContaining(plugin) })
})
