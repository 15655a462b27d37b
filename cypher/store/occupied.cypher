// Whether the database holds anything but a store's own books.
RETURN EXISTS { (:!Rescind&!Space&!Audit) } AS occupied
