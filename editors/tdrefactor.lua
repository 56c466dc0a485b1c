-- For Neovim 0.7 and later. Copy it to ~/.config/nvim/plugin/.
local client
vim.api.nvim_create_autocmd({ 'BufReadPost', 'BufNewFile' }, {
  pattern = { '*.td', '*.cpp', '*.h', '*.mir', '*.ll', '*.mlir' },
  callback = function(event)
    -- The server finds each file's tree by itself, so one serves all.
    client = client or vim.lsp.start_client({ name = 'tdrefactor', cmd = { 'tdrefactor', 'lsp' } })
    vim.lsp.buf_attach_client(event.buf, client)
  end,
})
