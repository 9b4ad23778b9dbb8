package dev.thumbwright.gallery

import android.content.Intent
import android.os.Bundle
import androidx.appcompat.app.AppCompatActivity
import androidx.recyclerview.widget.RecyclerView

private val SCREENS =
    mapOf(
        "Sign up" to MaterialFormActivity::class,
        "Profile" to ComposeFormActivity::class,
        "Checkout" to CheckoutActivity::class,
        "Orders" to OrdersActivity::class,
        "Note" to MaterialOverlaysActivity::class,
        "Photo" to ComposeOverlaysActivity::class,
        "News" to MaterialTabsActivity::class,
        "Plans" to ComposeTabsActivity::class,
        "Contacts" to MaterialListActivity::class,
        "Tracks" to ComposeListActivity::class,
        "Films" to MaterialShelvesActivity::class,
        "Books" to ComposeShelvesActivity::class,
        "Booking" to BookingActivity::class,
        "Schedule" to ScheduleActivity::class,
        "Trip" to TripActivity::class,
        "Alarm" to AlarmActivity::class,
        "Deadline" to DeadlineActivity::class,
        "Payment" to MaterialFormatsActivity::class,
        "Wallet" to ComposeFormatsActivity::class,
        "Legal" to MaterialLinksActivity::class,
        "Help" to ComposeLinksActivity::class,
    )

class MainActivity : AppCompatActivity(R.layout.list) {
    override fun onCreate(savedInstanceState: Bundle?) {
        super.onCreate(savedInstanceState)
        findViewById<RecyclerView>(R.id.list).adapter =
            Rows(R.layout.row, SCREENS.keys.toList()) { name ->
                setOnClickListener {
                    append("screens", name)
                    startActivity(Intent(context, SCREENS.getValue(name).java))
                }
            }
        // Apps take launch arguments like this one, so that a test can skip their first screens.
        val first = SCREENS[intent.getStringExtra("screen")]
        if (first != null && savedInstanceState == null) startActivity(Intent(this, first.java))
    }
}
