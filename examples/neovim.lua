-- RPT Lens in Neovim 0.11 or later. Paste this into init.lua; `rpt-lens` must be on PATH.
vim.filetype.add({ extension = { sqf = 'sqf' }, pattern = { ['.*%.[Rr][Pp][Tt]'] = 'arma-rpt' } })

vim.lsp.config('rpt_lens', {
  cmd = { 'rpt-lens', 'lsp', '--stdio' },
  filetypes = { 'arma-rpt', 'sqf' },
  root_markers = { '.rpt-lens.json', '.git', 'mission.sqm' },
})
vim.lsp.enable('rpt_lens')
