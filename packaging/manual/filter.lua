-- A filter for pandoc, which suits a page of docs/ to the one folder that build-manual makes.

local function point_link(link)
    if link.target:match("^%a+:") or link.target:match("^#") then
        return link
    end
    local path = link.target:gsub("^docs/", ""):gsub("^%.%./", "")
    local page, anchor = path:match("^([^/]+)%.md(.*)$")
    if not page then
        -- It leads into the source, which a package does not have.
        return link.content
    end
    link.target = page .. ".html" .. anchor
    return link
end

local function take_title(document)
    document.meta.pagetitle = pandoc.utils.stringify(document.blocks[1])
    return document
end

return { { Link = point_link, Pandoc = take_title } }
