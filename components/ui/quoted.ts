export { quoted } from '@/lib/core/words'
