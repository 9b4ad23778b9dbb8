<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    package="dev.thumbwright.gallery"
    android:versionCode="1"
    android:versionName="1.0">

    <uses-sdk android:minSdkVersion="30" android:targetSdkVersion="34" />

    <application
        android:debuggable="true"
        android:label="Gallery"
        android:supportsRtl="true"
        android:theme="@style/Theme.Material3.Light">

        <activity android:name=".MainActivity" android:exported="true">
            <intent-filter>
                <action android:name="android.intent.action.MAIN" />
                <category android:name="android.intent.category.LAUNCHER" />
            </intent-filter>
        </activity>
        <activity android:name=".MaterialFormActivity" android:exported="true" android:label="Sign up" />
        <activity android:name=".ComposeFormActivity" android:exported="true" android:label="Profile"
            android:theme="@style/Theme.Material3.Light.NoActionBar" />
        <activity android:name=".CheckoutActivity" android:exported="true" android:label="Checkout"
            android:theme="@style/Theme.Material3.Light.NoActionBar" />
        <activity android:name=".OrdersActivity" android:exported="true" android:label="Orders" />
        <activity android:name=".OrderActivity" android:exported="true" android:label="Order" />
        <activity android:name=".MaterialOverlaysActivity" android:exported="true" android:label="Note" />
        <activity android:name=".ComposeOverlaysActivity" android:exported="true" android:label="Photo"
            android:theme="@style/Theme.Material3.Light.NoActionBar" />
        <activity android:name=".MaterialTabsActivity" android:exported="true" android:label="News" />
        <activity android:name=".ComposeTabsActivity" android:exported="true" android:label="Plans"
            android:theme="@style/Theme.Material3.Light.NoActionBar" />
        <activity android:name=".MaterialListActivity" android:exported="true" android:label="Contacts" />
        <activity android:name=".ComposeListActivity" android:exported="true" android:label="Tracks"
            android:theme="@style/Theme.Material3.Light.NoActionBar" />
        <activity android:name=".MaterialShelvesActivity" android:exported="true" android:label="Films" />
        <activity android:name=".ComposeShelvesActivity" android:exported="true" android:label="Books"
            android:theme="@style/Theme.Material3.Light.NoActionBar" />
        <activity android:name=".BookingActivity" android:exported="true" android:label="Booking" />
        <activity android:name=".ScheduleActivity" android:exported="true" android:label="Schedule" />
        <activity android:name=".TripActivity" android:exported="true" android:label="Trip" />
        <activity android:name=".AlarmActivity" android:exported="true" android:label="Alarm"
            android:theme="@style/Theme.Material3.Light.NoActionBar" />
        <activity android:name=".DeadlineActivity" android:exported="true" android:label="Deadline"
            android:theme="@style/Theme.Material3.Light.NoActionBar" />
        <activity android:name=".MaterialFormatsActivity" android:exported="true" android:label="Payment" />
        <activity android:name=".ComposeFormatsActivity" android:exported="true" android:label="Wallet"
            android:theme="@style/Theme.Material3.Light.NoActionBar" />
        <activity android:name=".MaterialLinksActivity" android:exported="true" android:label="Legal" />
        <activity android:name=".ComposeLinksActivity" android:exported="true" android:label="Help"
            android:theme="@style/Theme.Material3.Light.NoActionBar" />

        <!-- Gradle would merge this in from the libraries' manifests. -->
        <provider
            android:name="androidx.startup.InitializationProvider"
            android:authorities="dev.thumbwright.gallery.androidx-startup"
            android:exported="false">
            <meta-data android:name="androidx.emoji2.text.EmojiCompatInitializer" android:value="androidx.startup" />
            <meta-data android:name="androidx.lifecycle.ProcessLifecycleInitializer" android:value="androidx.startup" />
        </provider>
    </application>
</manifest>
