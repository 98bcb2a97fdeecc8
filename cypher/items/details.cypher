// The title and link of each of these items.
UNWIND $ids AS id
MATCH (item:Item {id: id})
RETURN id, item.title AS title, item.link AS link
