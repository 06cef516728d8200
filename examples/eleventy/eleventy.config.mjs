/** A site whose `content` folder Presstime writes. docs/built-sites.md connects it. */
export default function configure(eleventy) {
  eleventy.addPassthroughCopy('content/_images')
  // Raw HTML in a page would otherwise reach readers as its writer typed it.
  eleventy.amendLibrary('md', (markdown) => markdown.set({ html: false }))
  eleventy.addGlobalData('layout', 'page.njk')
  eleventy.addGlobalData('eleventyComputed', {
    // The default locale's file has no suffix, and each of the others gets a folder.
    permalink({ presstime, page }) {
      if (!presstime) return undefined
      const { collection, path, locale } = presstime
      return `${page.inputPath.endsWith(`.${locale}.md`) ? `/${locale}` : ''}/${collection}/${path}/`
    },
  })
  return { dir: { input: 'content', includes: '../layouts', output: 'public' } }
}
